name: git why review
description: Reviews a pull request against the repository's decisions, and the reasons behind the lines that it removes.

inputs:
  fail-on:
    description: The gates that fail the job, between spaces. Any of violated, waived, withdrawn, stale, cautions and governed.
    default: violated
  comment:
    description: Whether to keep one comment on the pull request. It needs the permission to write to pull requests.
    default: "true"
  checkout:
    description: Whether to check the pull request out. Say false if an earlier step did, with fetch-depth 0.
    default: "true"
  token:
    description: The token that the comment is posted with.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Install
      shell: bash
      # From the action's own folder, and before the checkout, so that nothing of the change is run.
      run: cd "$RUNNER_TEMP" && pipx install "$GITHUB_ACTION_PATH"
    - if: inputs.checkout == 'true'
      uses: actions/checkout@v5
      with:
        fetch-depth: 0
    - name: Review
      shell: bash
      run: |
        git why sync --fetch-only
        git why review --format markdown > "$RUNNER_TEMP/review.md"
        cat "$RUNNER_TEMP/review.md" >> "$GITHUB_STEP_SUMMARY"
    - name: Comment
      # The token of a fork's pull request, and Dependabot's, can only read.
      if: >-
        inputs.comment == 'true' && github.event.pull_request.head.repo.full_name == github.repository
        && github.actor != 'dependabot[bot]'
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        PR: ${{ github.event.pull_request.number }}
      run: |
        # A personal token comments as its owner. An app's token, such as the usual one, has no user to look up.
        if login=$(gh api user --jq .login 2>/dev/null); then author=".user.login == \"$login\""; else author='.user.type == "Bot"'; fi
        ours=".[] | select($author and (.body | startswith(\"<!-- gitwhy-review -->\"))) | .id"
        id=$(gh api --paginate "repos/$GITHUB_REPOSITORY/issues/$PR/comments" --jq "$ours")
        if [ -n "$id" ]; then
          gh api -X PATCH "repos/$GITHUB_REPOSITORY/issues/comments/${id%%[!0-9]*}" -F "body=@$RUNNER_TEMP/review.md" --silent
        elif ! grep -qx '<!-- gitwhy-nothing-to-say -->' "$RUNNER_TEMP/review.md"; then
          gh api "repos/$GITHUB_REPOSITORY/issues/$PR/comments" -F "body=@$RUNNER_TEMP/review.md" --silent
        fi
    - name: Annotate and gate
      shell: bash
      env:
        GATES: ${{ inputs.fail-on }}
      run: |
        options=()
        for gate in ${GATES//,/ }; do options+=(--fail-on "$gate"); done
        git why review --format github "${options[@]}"
