# This job runs in branch pipelines, beside tests that have no rules, so the merge check sees them all.
# If your tests run in merge request pipelines, change the rule to: $CI_PIPELINE_SOURCE == "merge_request_event"
git-why:
  image: python:3.12
  rules:
    - if: $CI_COMMIT_BRANCH && ($CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH || $GITWHY_TARGET)
  variables:
    GIT_DEPTH: "0"
  before_script:
    # The job's token also reads a private project on this server, if that project allows this one.
    - git config --global "url.$CI_SERVER_PROTOCOL://gitlab-ci-token:$CI_JOB_TOKEN@$CI_SERVER_FQDN/.insteadOf" "$CI_SERVER_URL/"
    - pip install "$GITWHY_SOURCE"
  script:
    # A fork's pipeline runs in the fork, so the base and the notes must come from the target project.
    - |
      url="${GITWHY_TARGET:-$(git remote get-url origin)}"
      if [ "${CI_MERGE_REQUEST_PROJECT_ID:-$CI_PROJECT_ID}" != "$CI_PROJECT_ID" ]; then url="$CI_MERGE_REQUEST_PROJECT_URL.git"; fi
      git config remote.target.url "$url"
    - git fetch --no-tags target "+refs/heads/${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}:refs/remotes/target/base"
    - git why sync --fetch-only target
    - git why review refs/remotes/target/base --format markdown > review.md
    - git why review refs/remotes/target/base --format gitlab > gl-code-quality-report.json
    - git why review refs/remotes/target/base --fail-on violated --fail-on stale
  artifacts:
    when: always
    expose_as: git why review
    paths: [review.md]
    reports:
      codequality: gl-code-quality-report.json

# Code Quality compares a merge request's report with the target branch's, and shows nothing if that has none.
git-why-base:
  image: python:3.12
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $GITWHY_TARGET == null
  variables:
    GIT_STRATEGY: none
  script:
    - echo '[]' > gl-code-quality-report.json
  artifacts:
    reports:
      codequality: gl-code-quality-report.json
