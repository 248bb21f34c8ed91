# GitLab collects artifacts only from the checkout, so add /wayaudit-reports/ to .gitignore:
# wayaudit writes into the audited tree only where git ignores the path.
memory-audit:
  image: golang:1.26
  variables:
    GIT_DEPTH: "0" # gate hygiene reads the baseline's history
    GIT_SUBMODULE_STRATEGY: normal # wayaudit is a submodule at tools/wayaudit
  before_script:
    - go -C tools/wayaudit install ./cmd/wayaudit
    - ./export-memories >/tmp/memories.jsonl
    - mkdir -p wayaudit-reports
  script:
    - >-
      wayaudit audit . --export /tmp/memories.jsonl
      --output junit=wayaudit-reports/junit.xml
      --output html=wayaudit-reports/report.html
      --output json=wayaudit-reports/report.json
  artifacts:
    when: always
    paths: [wayaudit-reports/]
    reports:
      junit: wayaudit-reports/junit.xml
