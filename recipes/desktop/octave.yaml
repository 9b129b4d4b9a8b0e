application: GNU Octave
tags: ["group:science"]
locale: en-US
viewport: [2560, 1440]
pairs: 1
direct: 0
pages:
  - name: octave-debugging
    command: octave --gui --quiet --persist --eval "edit ringdown; dbstop ringdown 15 24 29; ringdown"
    home: octave
    steps:
      - wait_for: Step In
      - wait_for: Octave (Debugging)
    items:
      - {id: octave-002, instruction: Send the cursor back to an earlier line where the script is set to pause, target: Previous Breakpoint}
      - {id: octave-003, instruction: 'Without running anything, move the cursor down to the following red dot', target: Next Breakpoint}
      - {id: octave-004, instruction: Sweep away every red dot in the margin at once, target: Remove All Breakpoints}
      - {id: octave-005, instruction: 'Execute just this line, without entering any function that it calls', target: Step}
      - {id: octave-006, instruction: Follow execution down into the function that this line calls, target: Step In}
      - {id: octave-007, instruction: Finish the current function and pause again in its caller, target: Step Out}
      - {id: octave-008, instruction: Abandon this paused run altogether, target: Quit Debug Mode}
      - {id: octave-009, instruction: 'Change every "zeta" in the script to "ratio"', target: Find and Replace}
      - {id: octave-010, instruction: Get a paper copy of this script, target: Print}
      - {id: octave-011, instruction: Keep a copy of this script under another name, target: Save File As}
      - {id: octave-012, instruction: Drop down the list of scripts that I edited lately, target: Recent Files}
      - {id: octave-013, instruction: 'Start a blank script from the editor''s own toolbar', target: 'role=frame[name="Editor"] >> New Script'}
      - {id: octave-014, instruction: 'Load an existing script, using the main window''s toolbar and not the editor''s', target: 'role=tool bar[name="Toolbar"] >> Open'}
      - {id: octave-015, instruction: Pick a different working folder in a dialog, target: Browse directories}
      - {id: octave-016, instruction: 'Go to the parent folder with the file panel''s own button', target: 'role=frame[name="File Browser"] >> One directory up'}
      - {id: octave-017, instruction: Read the release notes and what the community has announced, target: News}
      - {id: octave-018, instruction: Draw grid lines behind the plotted curve, target: Toggle current axes grid visibility, absent: true}
  - name: octave-variables
    command: octave --gui --quiet --persist --eval "cooling; openvar celsius; curves"
    home: octave
    viewport: [3840, 2160]
    steps:
      - wait_for: Figure 1
      - wait_for: Insert Text
    items:
      - {id: octave-019, instruction: Drag the curves around inside their axes, target: Pan}
      - {id: octave-020, instruction: Turn the chart to see it from another angle, target: Rotate}
      - {id: octave-021, instruction: Take a closer look at where the curves flatten, target: Zoom In}
      - {id: octave-022, instruction: 'Pull back from the chart, so that it covers a wider range', target: Zoom Out}
      - {id: octave-023, instruction: 'Reset the chart''s range so that it just fits the data', target: Automatic limits for current axes}
      - {id: octave-024, instruction: Write a remark on the chart, target: Insert Text}
      - {id: octave-025, instruction: 'Hide the chart''s frame and tick marks, leaving only the curves', target: Toggle current axes visibility}
      - {id: octave-026, instruction: Add guide lines across the chart to make values easier to read, target: Toggle current axes grid visibility}
      - {id: octave-027, instruction: Write this matrix to disk in the default file type, target: Save}
      - {id: octave-028, instruction: 'Write this matrix to disk, choosing the file type from a drop-down first', target: Save in format ...}
      - {id: octave-029, instruction: Take the chosen cells out of the matrix and onto the clipboard, target: Cut}
      - {id: octave-030, instruction: 'Put the chosen matrix cells on the clipboard and leave them in place, from the toolbar above the table', target: 'role=tool bar[name="Variable Editor Toolbar"] >> Copy'}
      - {id: octave-031, instruction: 'Fill the matrix''s cells with the numbers on the clipboard', target: 'role=tool bar[name="Variable Editor Toolbar"] >> Paste'}
      - {id: octave-032, instruction: Make a new graph from cells of the table, target: Plot}
      - {id: octave-034, instruction: 'Make the parent folder the working one, from the main toolbar at the very top', target: 'role=tool bar[name="Toolbar"] >> One directory up'}
      - {id: octave-035, instruction: Follow the paused script down into the function that it calls, target: Step In, absent: true}
      - {id: octave-036, instruction: Add a key that says which colour is which curve, target: Insert Legend, absent: true}
