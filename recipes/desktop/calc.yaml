application: LibreOffice Calc
tags: ["group:office"]
locale: en-US
viewport: [2560, 1440]
pairs: 2
direct: 0
pages:
  - name: calc-budget
    command: soffice --norestore --nologo --nolockcheck ~/budget.fods
    home: calc/budget
    steps:
      - {wait_for: 'role=toggle button[name="Navigator"]'}
      - {press: Shift+ArrowRight}
      - {press: Shift+ArrowRight}
      - {click: 'role=toggle button[name="Navigator"]'}
    items:
      - {id: calc-001, instruction: Make these amounts show one more digit after the point, target: Add Decimal Place}
      - {id: calc-002, instruction: 'These figures are money, so show them with a dollar sign', target: Currency}
      - {id: calc-003, instruction: Show the selected values as parts of a hundred, target: Percent}
      - {id: calc-004, instruction: Make the selected figures stand out with heavier type, target: Bold}
      - {id: calc-005, instruction: Shade these three cells yellow, target: Background Color}
      - {id: calc-006, instruction: Let long entries run onto a second line inside their cell, target: Wrap Text}
      - {id: calc-007, instruction: Push the contents up against the upper edge of their cells, target: Align Top}
      - {id: calc-008, instruction: I'd like to see these three months as a bar graph, target: Chart}
      - {id: calc-009, instruction: 'Put drop-down arrows on the headings, so that I can hide rows that don''t match', target: AutoFilter}
      - {id: calc-010, instruction: Keep the headings in sight while I scroll down, target: Freeze Rows and Columns}
      - {id: calc-011, instruction: Save a fixed-layout copy for the bank that opens in Acrobat, target: Export Directly as PDF}
      - {id: calc-012, instruction: Leave a note on this cell for the accountant, target: Comment}
      - {id: calc-013, instruction: 'Pick up the look of these cells, to brush it onto others', target: Clone}
      - {id: calc-014, instruction: Look for typos in the labels, target: Spelling}
      - {id: calc-015, instruction: Quickly total the selected figures, target: Select Function}
      - {id: calc-016, instruction: Set the text that is printed at the top and bottom of every page, target: Headers and Footers}
      - {id: calc-017, instruction: Browse the clip art collection in the side panel, target: 'role=toggle button[name="Gallery"]'}
      - {id: calc-018, instruction: Switch the side panel to the list of things that formulas can calculate, target: 'role=toggle button[name="Functions"]'}
      - {id: calc-019, instruction: 'Using the side panel, jump to the last cell of this block of data', target: 'Moves to the cell at the end of the current data range, which you can highlight using the Data Range button.'}
      - {id: calc-020, instruction: 'I''m done with the Navigator: dismiss it with its little cross', target: Close Sidebar Deck}
      - {id: calc-021, instruction: 'Open the menu that has subtotals, validity rules and row grouping', target: Data}
      - {id: calc-022, instruction: Open the menu that switches between the documents I have open, target: Window}
      - {id: calc-023, instruction: Build an interactive cross-tabulation that summarises the costs, target: Pivot Table}
      - {id: calc-024, instruction: Check how the pages will look on paper before using any, target: Print Preview}
      - {id: calc-025, instruction: Draw arrows from the cells that feed into this one, absent: true, target: Trace Precedents}
      - {id: calc-026, instruction: 'Start recording my actions, so that I can replay them next month', absent: true, target: Record Macro}
  - name: calc-stock
    command: soffice --norestore --nologo --nolockcheck ~/stock.fods
    home: calc/stock
    viewport: [3840, 2160]
    env: {GTK_THEME: 'Adwaita:dark'}
    steps:
      - {wait_for: 'role=toggle button[name="Navigator"]'}
      - {type: 'role=tool bar[name="Find"] >> role=text', text: Brass, secret: false}
      - {press: Enter}
      - {click: 'role=toggle button[name="Styles"]'}
    items:
      - {id: calc-027, instruction: Have the search go on to its following match, target: Find Next}
      - {id: calc-028, instruction: Step back to the match before this one, target: Find Previous}
      - {id: calc-029, instruction: Highlight every hit for my search at once, target: Find All}
      - {id: calc-030, instruction: Make the search treat capitals and small letters as different, target: Match Case}
      - {id: calc-031, instruction: 'Search the values as they appear on screen, and not as they are stored', target: Formatted Display}
      - {id: calc-032, instruction: 'I''ve finished searching, so get rid of that strip at the bottom', target: Close Find Bar}
      - {id: calc-033, instruction: Draw a box with softly curved corners, target: 'Rectangle, Rounded'}
      - {id: calc-034, instruction: Draw a three-sided shape with one square corner, target: Right Triangle}
      - {id: calc-035, instruction: Mark the best seller with a five-pointed badge, target: Star Shapes}
      - {id: calc-036, instruction: Draw a smiley face beside the parts that are well stocked, target: Symbol Shapes}
      - {id: calc-037, instruction: 'Add a banner in decorative, WordArt-like lettering', target: Insert Fontwork}
      - {id: calc-038, instruction: Pick a process or decision box for a diagram of how we reorder, target: Flowchart Shapes}
      - {id: calc-039, instruction: Scribble freehand around the rows that worry me, target: Curves and Polygons}
      - {id: calc-040, instruction: 'In the side panel, turn on the paint bucket that pours the chosen style onto cells', target: Fill Format Mode}
      - {id: calc-041, instruction: Have the side panel list the styles for printed sheets instead of those for cells, target: Page Styles}
      - {id: calc-042, instruction: 'Save this cell''s look under a name of its own, for reuse', target: New Style from Selection}
      - {id: calc-043, instruction: 'List the style names in plain type, without samples of how they look', target: Show previews}
      - {id: calc-044, instruction: Put this column in reverse alphabetical order with one click, target: Sort Descending}
      - {id: calc-045, instruction: Show one digit fewer after the point, target: Delete Decimal Place}
      - {id: calc-046, instruction: 'Display this cell''s value as a day, month and year', target: Date}
      - {id: calc-047, instruction: Have cells change colour by themselves when stock falls below a limit, target: Conditional}
      - {id: calc-048, instruction: Make this cell open the supplier's web site, target: Hyperlink}
      - {id: calc-049, instruction: 'I need a diameter sign, which isn''t on my keyboard', target: Symbol}
      - {id: calc-050, instruction: Divide the view into panes that scroll separately, target: Split Window}
      - {id: calc-051, instruction: Slant the letters in this cell, target: Italic}
      - {id: calc-052, instruction: Work out which unit cost would bring the value to exactly 500, absent: true, target: Goal Seek}
      - {id: calc-053, instruction: Sign the count with my certificate, absent: true, target: Digital Signatures}
