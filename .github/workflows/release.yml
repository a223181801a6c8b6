# Moves the major tag, such as v1, to a release whose checks pass.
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
          git push --force origin "HEAD:refs/tags/${TAG%%.*}"
