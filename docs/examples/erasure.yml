name: Erasure drill
on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  erase-a-synthetic-customer:
    runs-on: ubuntu-latest
    env:
      SHOP: tools/wayaudit/adapters/mem0/shop.mjs
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true # wayaudit is a submodule at tools/wayaudit
      - uses: actions/setup-go@v6
        with:
          go-version-file: tools/wayaudit/go.mod
      - name: Install
        run: |
          go install -C tools/wayaudit ./cmd/wayaudit
          npm install --no-save mem0ai@3.3.1 better-sqlite3@12
      - name: Make a customer, and their ticket
        run: |
          node "$SHOP" "$RUNNER_TEMP/data" fill
          cd "$RUNNER_TEMP"
          openssl rand -hex 32 >ticket.key
          wayaudit ticket --store data --subject cust-anna --identifier anna.lindqvist@example.org --secret ticket.key >ticket.json
      - name: Erase them
        run: node "$SHOP" "$RUNNER_TEMP/data" forget cust-anna
      - name: Remove what that left
        run: |
          cd "$RUNNER_TEMP"
          wayaudit audit --gate erasure --store data --ticket ticket.json --secret ticket.key --format remedy >remedy.sh || [ $? = 1 ]
          sh remedy.sh data
      - name: Prove it
        run: |
          node "$SHOP" "$RUNNER_TEMP/data" list cust-anna 1000 >"$RUNNER_TEMP/after.json"
          cd "$RUNNER_TEMP"
          wayaudit audit --gate erasure --export after.json --store data --ticket ticket.json --secret ticket.key \
            --request "drill for $GITHUB_REF_NAME" --output attestation=attestation.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: erasure-attestation
          path: ${{ runner.temp }}/attestation.html
