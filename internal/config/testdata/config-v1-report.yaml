version: 1
report:
  author: Internal audit
  scope: The support assistant's memory, as of the December release.
  opinion: Deletion works. Provenance is not recorded.
