name: git why
on: pull_request

permissions:
  contents: read
  pull-requests: write # Only for the comment. A fork's token is read-only whatever this says.

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - name: Install
        env:
          GITWHY_SOURCE: ${{ vars.GITWHY_SOURCE }}
        run: pipx install "$GITWHY_SOURCE"
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Review
        run: |
          git why sync --fetch-only
          git why review --format markdown > "$RUNNER_TEMP/review.md"
          cat "$RUNNER_TEMP/review.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
        env:
          GH_TOKEN: ${{ github.token }}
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
        run: git why review --format github --fail-on violated --fail-on stale
