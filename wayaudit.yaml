# wayaudit audits its own repository: `wayaudit audit .`
version: 1

system:
  name: wayaudit

exclude: [fixtures, "**/testdata"]

# Its verification is its tests, and CI must reach every one.
scripts:
  include: ["**/*_test.go"]
  entry_points: .ci/run

baseline:
  counters:
    checks.files: {files: "checks/*/*.go"}
    tests.go: {files: "**/*_test.go"}
    tests.scripts: {files: "cmd/wayaudit/testdata/**/*.txtar"}
    docs.pages: {files: "docs/**/*.md"}
