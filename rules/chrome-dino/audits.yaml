format: 1
audits: {}
