name: Bug report
description: Something crashes, fails, or gives a wrong result.
body:
  - type: textarea
    attributes:
      label: What you did, what happened, and what you expected
      description: A small program or kernel helps most. Include the whole error message.
    validations:
      required: true
  - type: textarea
    attributes:
      label: The diagnosis
      description: Paste the output of `DeviceEnum --diagnose`. If you can, also attach the file that `cmake --workflow --preset report` writes.
      render: text
    validations:
      required: true
  - type: input
    attributes:
      label: Orochi's version or commit, and your compiler
