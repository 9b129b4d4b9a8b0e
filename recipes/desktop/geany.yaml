application: Geany
tags: ["group:code"]
locale: en-US
viewport: [2560, 1440]
pairs: 2
direct: 0
pages:
  - name: geany-tides
    command: geany --new-instance --no-terminal --line 29 ~/tides.c
    home: geany
    viewport: [3840, 2160]
    steps:
      - wait_for: Compile the current file
      - press: Control+e
      - press: Control+e
      - press: Control+d
      - press: Control+z
      - press: Shift+Home
    items:
      - id: geany-001
        instruction: List the files that I worked on lately
        target: Open a recent file
      - id: geany-002
        instruction: Pick some boilerplate to start another source file from
        target: Create a new file from a template
      - id: geany-003
        instruction: Write every changed document to disk at once
        target: Save all open files
      - id: geany-004
        instruction: Throw away my edits and go back to the stored version of tides.c
        target: Reload the current file from disk
      - id: geany-005
        instruction: Get this listing on paper
        target: Print document
      - id: geany-006
        instruction: Bring back the change that I just took back
        target: Redo the last modification
      - id: geany-007
        instruction: Move the highlighted statement out to the clipboard
        target: Cut the current selection
      - id: geany-008
        instruction: Put in what I copied earlier
        target: Paste the contents of the clipboard
      - id: geany-009
        instruction: Pull this line one level back towards the margin
        target: Decrease indentation
      - id: geany-010
        instruction: Push this statement one tab further in
        target: Increase indentation
      - id: geany-011
        instruction: Turn tides.c into an object file, without linking
        target: Compile the current file
      - id: geany-012
        instruction: Drop down the list of make targets from the toolbar
        target: Choose more build actions
      - id: geany-013
        instruction: Launch the program to see its tide table
        target: Run or view the current file
      - id: geany-014
        instruction: Pick a shade and insert its hex code
        target: Color Chooser
      - id: geany-015
        instruction: 'The code is too small to read; enlarge it'
        target: Zoom in the text
      - id: geany-016
        instruction: Change every MEAN_LEVEL to DATUM
        target: Replace text in the current document
      - id: geany-017
        instruction: Change the editor's settings
        target: Show the preferences dialog
      - id: geany-018
        instruction: Erase the highlighted code, leaving the clipboard as it is
        target: Delete the current selection
      - id: geany-019
        instruction: Make the sidebar's listing show files that were just created
        target: 'role=button[name="Refresh"]'
      - id: geany-020
        instruction: Have the debugger pause at line 31
        target: Toggle Breakpoint
        absent: true
      - id: geany-021
        instruction: Record these changes in the Git repository
        target: Commit
        absent: true
