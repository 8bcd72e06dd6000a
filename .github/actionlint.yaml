# GitHub hosts this runner, but it is newer than the list that actionlint knows.
self-hosted-runner:
  labels: [xcode-27]
