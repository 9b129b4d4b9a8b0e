application: Qt Creator
tags: ["group:code"]
locale: en-US
viewport: [2560, 1440]
pairs: 2
direct: 0
pages:
  - name: qtcreator-editor
    command: qtcreator -theme flat-dark ~/kiln/kiln.creator ~/kiln/schedule.cpp
    home: qtcreator
    steps:
      - wait_for: Additional Preprocessor Directives
      - press: Alt+Shift+0
      - press: Control+f
      - press: s
      - press: e
      - press: g
      - press: Alt+3
    items:
      - id: qtcreator-001
        instruction: Compile kiln without launching it
        target: Build Project for All Configurations
      - id: qtcreator-002
        instruction: Launch the program normally
        target: 'role=button[name="Run"]'
        tags: ["ui_type:icon"]
      - id: qtcreator-003
        instruction: Launch the program so that it stops at my breakpoints
        target: Start Debugging of Startup Project
      - id: qtcreator-004
        instruction: Return to where my cursor was a moment ago
        target: Go Back
      - id: qtcreator-005
        instruction: Hide generated files from the project's file list
        target: Filter Tree
      - id: qtcreator-006
        instruction: Order the symbols on the right from A to Z
        target: Sort Alphabetically
      - id: qtcreator-007
        instruction: Give the code model some extra defines for this file
        target: Additional Preprocessor Directives
      - id: qtcreator-008
        instruction: Wipe what the program printed in the bottom pane
        target: 'role=button[name="Clear"]'
      - id: qtcreator-009
        instruction: Configure how the pane below the editor treats a program's output
        target: Open Settings Page
      - id: qtcreator-010
        instruction: Let the output pane take up the editor's whole height
        target: Maximize
      - id: qtcreator-011
        instruction: Put away the entire column that holds the outline and the bookmarks
        target: Show Right Sidebar
      - id: qtcreator-012
        instruction: Switch this file to Windows line endings
        target: 'role=combo box[name="Unix (LF)"]'
      - id: qtcreator-013
        instruction: Jump to the match before this one
        target: Find Previous
      - id: qtcreator-014
        instruction: Substitute every match in the file at one stroke
        target: Replace All
      - id: qtcreator-015
        instruction: Widen this search to every file of the project
        target: Advanced...
      - id: qtcreator-016
        instruction: Bring up the list of build errors and warnings
        target: Issues Alt+1
        tags: ["ui_type:text"]
      - id: qtcreator-017
        instruction: Show who last changed each line of this file
        target: Blame
        absent: true
  - name: qtcreator-form
    command: qtcreator -theme flat-light ~/kiln/panel.ui
    home: qtcreator
    steps:
      - click: Fire
      - press: Control+a
    items:
      - id: qtcreator-018
        instruction: Switch to the mode where I drag from the button to another widget to wire them up
        target: Edit Signals/Slots
      - id: qtcreator-019
        instruction: Tie each label to the field that its shortcut should focus
        target: Edit Buddies
      - id: qtcreator-020
        instruction: Change the sequence in which the keyboard moves between the fields
        target: Edit Tab Order
      - id: qtcreator-021
        instruction: Put the selected widgets side by side in one plain row, from the toolbar
        target: Lay Out Horizontally Ctrl+H
      - id: qtcreator-022
        instruction: Stack the selected widgets in one plain column, from the toolbar
        target: Lay Out Vertically Ctrl+L
      - id: qtcreator-023
        instruction: Place the selection side by side, with dividers that the user can drag
        target: Lay Out Horizontally in Splitter
      - id: qtcreator-024
        instruction: Stack the selection top to bottom, with dividers that the user can drag
        target: Lay Out Vertically in Splitter
      - id: qtcreator-025
        instruction: From the toolbar, arrange the selection as two columns of labels and fields
        target: Lay Out in a Form Layout
      - id: qtcreator-026
        instruction: From the toolbar, arrange the selection in a table of many rows and columns
        target: Lay Out in a Grid
      - id: qtcreator-027
        instruction: Shrink the selected widgets to just fit their contents
        target: Adjust Size
      - id: qtcreator-028
        instruction: Attach a custom attribute of my own to these widgets
        target: Add Dynamic Property
      - id: qtcreator-029
        instruction: Change how the list of attributes on the right is sorted and coloured
        target: Configure Property Editor
      - id: qtcreator-030
        instruction: Define a command that menus and toolbars can share
        target: 'role=button[name="New"]'
      - id: qtcreator-031
        instruction: 'I have finished with panel.ui; put it away'
        target: Close Document Ctrl+W
      - id: qtcreator-032
        instruction: Show the table of this form's existing connections
        target: Signals and Slots Editor
      - id: qtcreator-033
        instruction: Read the raw log of the last build
        target: Compile Output Alt+4
        tags: ["ui_type:text"]
      - id: qtcreator-034
        instruction: Shelve my uncommitted changes for later
        target: Stash
        absent: true
  - name: qtcreator-states
    command: qtcreator -theme flat-light ~/kiln/firing.scxml
    home: qtcreator
    viewport: [3840, 2160]
    steps:
      - click: role=tree item[name="Soaking"]
    items:
      - id: qtcreator-035
        instruction: Put a duplicate of the Soaking state on the clipboard
        target: 'role=button[name="Copy"]'
      - id: qtcreator-036
        instruction: Lift the selected state out of the chart so that I can place it elsewhere
        target: 'role=button[name="Cut"]'
      - id: qtcreator-037
        instruction: Take a snapshot of just the part of the chart that is in view
        target: 'role=button[name="Screenshot"]'
      - id: qtcreator-038
        instruction: Write the entire chart to a PNG file
        target: Export to Image
      - id: qtcreator-039
        instruction: Show each state's name qualified by those of its parents
        target: Toggle Full Namespace
      - id: qtcreator-040
        instruction: Make the chart one step smaller
        target: 'role=button[name="Zoom Out"]'
      - id: qtcreator-041
        instruction: Let me drag the canvas around instead of selecting things
        target: Panning
      - id: qtcreator-042
        instruction: Scale the diagram so that all of it fills the window
        target: Fit to View
      - id: qtcreator-043
        instruction: Fill the Soaking box with orange
        target: State Color
      - id: qtcreator-044
        instruction: Make the selected state's title red
        target: Font Color
      - id: qtcreator-045
        instruction: Apply another palette to the whole chart
        target: Select Color Theme
      - id: qtcreator-046
        instruction: Open a small overview map of the diagram
        target: 'role=check box[name="Navigator"]'
      - id: qtcreator-047
        instruction: Count how many states and transitions there are
        target: Show Statistics
      - id: qtcreator-048
        instruction: Open the chart editor's own list of validation problems
        target: Errors(0) / Warnings(0) / Info
      - id: qtcreator-049
        instruction: Jump to any file or class by entering part of its name
        target: Type to locate
      - id: qtcreator-050
        instruction: Send my commits to the remote repository
        target: Push
        absent: true
