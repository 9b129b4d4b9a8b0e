application: LibreOffice Writer
tags: ["group:office"]
locale: en-US
viewport: [2560, 1440]
pairs: 1
direct: 0
pages:
  - name: writer-report
    command: soffice --norestore --nologo --nolockcheck ~/inspection.fodt
    home: writer/report
    steps:
      - {wait_for: 'role=toggle button[name="Navigator"]'}
      - {press: ArrowDown}
      - {press: ArrowDown}
      - {press: Shift+End}
      - {click: 'role=toggle button[name="Navigator"]'}
    items:
      - {id: writer-001, instruction: 'Cross out the selected words, but leave them readable', target: Strikethrough}
      - {id: writer-002, instruction: 'Raise the selection above the line, like the 2 in square metres', target: Superscript}
      - {id: writer-003, instruction: Go over this line with a yellow marker pen, target: Character Highlighting Color}
      - {id: writer-004, instruction: Turn the selected words red, target: Font Color}
      - {id: writer-005, instruction: Stretch the lines so that both margins are even, target: Justified}
      - {id: writer-006, instruction: Turn this paragraph into a bullet point, target: Unordered List}
      - {id: writer-007, instruction: Make this paragraph double-spaced, target: Line Spacing}
      - {id: writer-008, instruction: 'Reveal the hidden spaces, tabs and paragraph ends', target: Formatting Marks}
      - {id: writer-009, instruction: Make what follows start on a fresh sheet, target: Page Break}
      - {id: writer-010, instruction: Put in a photo of the damaged boards, target: Image}
      - {id: writer-011, instruction: Add a new grid of three rows and four columns, target: 'role=push button[name="Table"]'}
      - {id: writer-012, instruction: Cite a source at the bottom of this page, target: Footnote}
      - {id: writer-013, instruction: 'Give this spot a name, so that links can point to it', target: Bookmark}
      - {id: writer-014, instruction: Change every "boards" to "planks", target: Find and Replace}
      - {id: writer-015, instruction: 'Take the selected words out, so that I can paste them elsewhere', target: Cut}
      - {id: writer-016, instruction: Get a paper copy of the report, target: Print}
      - {id: writer-017, instruction: Strip the manual styling from the selected words, target: Clear}
      - {id: writer-018, instruction: Shift the whole Summary chapter so that it comes after Findings, target: 'Moves the selected heading, and the text below the heading, down one heading position in the Navigator and in the document. To move only the selected heading and not the text associated with the heading, hold down Ctrl, and then click this icon.'}
      - {id: writer-019, instruction: 'Clip a temporary marker here with the Navigator, to come back to later', target: 'Click here to set a reminder at the current cursor position. You can define up to five reminders. To jump to a reminder, click the Navigation icon, in the Navigation window click the Reminder icon, and then click the Previous or Next button.'}
      - {id: writer-020, instruction: 'In the Navigator, hop between a footnote and its mark in the text', target: Jumps between the footnote text and the footnote anchor.}
      - {id: writer-021, instruction: Switch the side panel to paper size and margins, target: 'role=toggle button[name="Page"]'}
      - {id: writer-022, instruction: Show the library of ready-made drawings in the side panel, target: 'role=toggle button[name="Gallery"]'}
      - {id: writer-023, instruction: 'Open the menu with the word count, macros and program options', target: Tools}
      - {id: writer-024, instruction: Open the menu for building a questionnaire with tick boxes, target: Form}
      - {id: writer-025, instruction: Have the selected sentence spoken to me, absent: true, target: Read Aloud}
      - {id: writer-026, instruction: Preview this letter for the next person on the mailing list, absent: true, target: Next Mail Merge Entry}
  - name: writer-handbook
    command: soffice --norestore --nologo --nolockcheck ~/handbook.fodt
    home: writer/handbook
    viewport: [3840, 2160]
    env: {GTK_THEME: 'Adwaita:dark'}
    primitives: []
    steps:
      - {wait_for: 'role=toggle button[name="Navigator"]'}
      - {press: ArrowDown}
      - {press: Shift+ArrowDown}
      - {click: 'role=toggle button[name="Properties"]'}
    items:
      - {id: writer-027, instruction: Highlight the whole horizontal run of cells that the cursor is in, target: Select Row}
      - {id: writer-028, instruction: Extend the selection to all the cells above and below this one, target: Select Column}
      - {id: writer-029, instruction: 'From the side panel, give the columns all the same width', target: Distribute Columns Evenly}
      - {id: writer-030, instruction: Use the side panel to make the selected rows equally tall, target: Distribute Rows Evenly}
      - {id: writer-031, instruction: 'Using the side panel, add an empty line to the table under this one', target: 'role=panel[name="Properties"] >> Insert Rows Below'}
      - {id: writer-032, instruction: 'From the side panel, remove the whole Load column', target: 'role=panel[name="Properties"] >> Delete Columns'}
      - {id: writer-033, instruction: Join the two selected cells into one with the bottom toolbar, target: 'role=tool bar[name="Table"] >> Merge Cells'}
      - {id: writer-034, instruction: 'With the bottom toolbar, make room for a new column to the left of Load', target: 'role=tool bar[name="Table"] >> Insert Columns Before'}
      - {id: writer-035, instruction: Lock these cells so that nobody can type in them, target: Protect Cells}
      - {id: writer-036, instruction: Add up the numbers in the column automatically, target: Sum}
      - {id: writer-037, instruction: Put the selected rows in alphabetical order, target: Sort}
      - {id: writer-038, instruction: Show the values in these cells as parts of a hundred, target: 'Number Format: Percent'}
      - {id: writer-039, instruction: Make the table's lines dashed or double, target: Border Style}
      - {id: writer-040, instruction: Dress the table in one of the ready-made designs, target: Table Styles}
      - {id: writer-041, instruction: Make the letters cast a shade behind them, target: Shadow}
      - {id: writer-042, instruction: Bump the letters up one size, target: 'role=push button[name="Increase"] >> nth=0'}
      - {id: writer-043, instruction: Spread the letters further apart, target: Character Spacing}
      - {id: writer-044, instruction: Type how far only the opening line of each paragraph is set in, target: First Line Indent}
      - {id: writer-045, instruction: Enter an exact gap to leave after the paragraph, target: Below Paragraph Spacing}
      - {id: writer-046, instruction: Type an exact measure for how broad the Load cells are, target: 'role=spin button[name="Column Width"]'}
      - {id: writer-047, instruction: Trim the edges off a picture, absent: true, target: Crop}
      - {id: writer-048, instruction: Turn the selected words into French, absent: true, target: Translate}
  - name: writer-terms
    command: soffice --norestore --nologo --nolockcheck ~/terms.fodt
    home: writer/terms
    viewport: [3840, 2160]
    steps:
      - {wait_for: 'role=toggle button[name="Navigator"]'}
      - {click: 'role=toggle button[name="Styles"]'}
    items:
      - {id: writer-049, instruction: Start logging my edits as revisions, target: Record}
      - {id: writer-050, instruction: Approve every one of the editor's revisions at once, target: Accept All}
      - {id: writer-051, instruction: Throw out all the proposed edits in one go, target: Reject All}
      - {id: writer-052, instruction: Skip ahead to the following revision without deciding on this one, target: Next}
      - {id: writer-053, instruction: 'Go back to the revision before, leaving this one undecided', target: Previous}
      - {id: writer-054, instruction: 'Turn down just this one edit, and stay where I am', target: Reject}
      - {id: writer-055, instruction: Require a password before anyone can stop revisions being logged, target: Protect}
      - {id: writer-056, instruction: See how this draft differs from last year's file, target: Compare}
      - {id: writer-057, instruction: 'Hide the revision markup, to read the text as it will end up', target: Show}
      - {id: writer-058, instruction: Add a square that tenants can tick to agree, target: Check Box}
      - {id: writer-059, instruction: Add a round selector for choosing either a whole or a half plot, target: Option Button}
      - {id: writer-060, instruction: Add a form control where the tenant picks the starting day from a calendar, target: Date Field}
      - {id: writer-061, instruction: Add a form control for entering hours and minutes, target: Time Field}
      - {id: writer-062, instruction: Add a form control that takes a sum of money, target: Currency Field}
      - {id: writer-063, instruction: Put a plain clickable Submit control on the form, target: Push Button}
      - {id: writer-064, instruction: 'Stop laying out the form, and try filling it in', target: Toggle Design Mode}
      - {id: writer-065, instruction: Have the Styles panel list those for single words and letters, target: Character Styles}
      - {id: writer-066, instruction: 'In the side panel, see the saved looks for bullets and numbering', target: List Styles}
      - {id: writer-067, instruction: Pour the chosen style onto paragraphs by clicking them one by one, target: Fill Format Mode}
      - {id: writer-068, instruction: 'Drop the next characters below the line, as in a chemical formula', target: Subscript}
      - {id: writer-069, instruction: 'Number this paragraph 1, 2, 3 along with those that follow', target: Ordered List}
      - {id: writer-070, instruction: Write the draft to disk, target: Save}
      - {id: writer-071, instruction: Let me speak the next clause instead of typing it, absent: true, target: Dictate}
      - {id: writer-072, instruction: Start playing the embedded sound clip, absent: true, target: Play}
