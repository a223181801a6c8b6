# Moves the major tag to a release whose checks pass. Releases before 1.0 keep its promises, so they move v1 too.
name: Release

on:
  release:
    types: [released]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  major-tag:
    needs: ci
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: Move the major tag
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          version=$(node -p "require('./package.json').version")
          if [ "$TAG" != "v$version" ]; then
            echo "The release is $TAG, and package.json has $version."
            exit 1
          fi
          major=${version%%.*}
          git push --force origin "HEAD:refs/tags/v$((major > 1 ? major : 1))"
