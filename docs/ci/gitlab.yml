git-why:
  image: python:3.12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  before_script:
    - pip install "$GITWHY_SOURCE"
  script:
    # A fork's pipeline runs in the fork, so the base and the notes must come from the target project.
    - |
      url="$CI_MERGE_REQUEST_PROJECT_URL.git"
      if [ "$CI_PROJECT_ID" = "$CI_MERGE_REQUEST_PROJECT_ID" ]; then url=$(git remote get-url origin); fi
      git config remote.target.url "$url"
    - git fetch --no-tags target "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/target/base"
    - git why sync --fetch-only target
    - git why review target/base --format markdown > review.md
    - git why review target/base --fail-on stale
  artifacts:
    when: always
    expose_as: git why review
    paths: [review.md]
