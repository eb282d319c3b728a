- id: spellfix
  name: spellfix
  description: Report spelling errors in documents and comments.
  entry: spellfix check --pre-commit
  language: python
  types: [file]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: spellfix-fix
  name: spellfix fix
  description: Apply the safe corrections, and report the rest.
  entry: spellfix fix --pre-commit
  language: python
  types: [file]
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: spellfix-commit-msg
  name: spellfix commit message
  description: Report spelling errors in the commit message.
  entry: spellfix check --as commit
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
