application: TeXstudio
tags: ["group:science"]
locale: en-US
viewport: [2560, 1440]
pairs: 0  # The tree lacks the source text, which repeats words that would be anchors.
direct: 0
pages:
  - name: texstudio-table
    command: texstudio --start-always --line 38 ~/settling.tex
    home: texstudio
    steps:
      - wait_for: Add Row
      - press: End
      - press: Space
      - press: Shift+Home
      - click: TOC
    items:
      - {id: texstudio-001, instruction: 'Make room in the table for a fifth grade of silt, on a line of its own', target: Add Row}
      - {id: texstudio-002, instruction: 'Give every line of the table one more cell, for the error', target: Add Column}
      - {id: texstudio-003, instruction: 'Drop the whole "Coarse" line from the table, with the table tools', target: Remove Row}
      - {id: texstudio-004, instruction: 'Delete the table''s vertical run of cells at the cursor for good, without keeping it', target: Remove Column}
      - {id: texstudio-005, instruction: 'Lift a vertical run of cells out of the table, so that I can put it elsewhere', target: Cut Column}
      - {id: texstudio-006, instruction: Put the vertical run of cells that I lifted earlier back into the table, target: Paste Column}
      - {id: texstudio-007, instruction: 'Tidy the table''s source so that the ampersands line up', target: Align Columns}
      - {id: texstudio-008, instruction: 'Highlight this passage for my co-author''s attention, as review markup', target: '\alert{}'}
      - {id: texstudio-009, instruction: 'Attach a reviewer''s remark to the selected line', target: '\comment{}{}'}
      - {id: texstudio-010, instruction: 'Mark the selection as newly inserted wording, for the review', target: '\add{}'}
      - {id: texstudio-011, instruction: 'Suggest striking this out, but leave it readable for the reviewer', target: '\remove{}'}
      - {id: texstudio-012, instruction: 'Propose other wording in place of the selection, as a tracked change', target: '\replace{}{}'}
      - {id: texstudio-013, instruction: Take back what I just typed, target: Undo}
      - {id: texstudio-014, instruction: Write my changes to disk, target: Save}
      - {id: texstudio-015, instruction: Begin an empty document, target: New}
      - {id: texstudio-016, instruction: Load another .tex file from disk, target: Open}
      - {id: texstudio-017, instruction: Put the selected line on the clipboard and leave it where it is, target: Copy}
      - {id: texstudio-018, instruction: 'Typeset the paper and show me the result, in one go', target: Build & View}
      - {id: texstudio-019, instruction: 'Run LaTeX once, without bringing up the PDF', target: Compile}
      - {id: texstudio-020, instruction: Show the existing PDF without typesetting again, target: 'role=push button[name="View"]'}
      - {id: texstudio-021, instruction: Store this file as Latin-1 in place of its present character set, target: Encoding}
      - {id: texstudio-022, instruction: Check the spelling against a German dictionary, target: Language}
      - {id: texstudio-023, instruction: 'Scale the PDF''s page so that it spans the viewer from side to side', target: Fit to Width, absent: true}
      - {id: texstudio-024, instruction: 'Pick the hand tool, to drag the PDF around', target: Scroll, absent: true}
  - name: texstudio-preview
    command: texstudio --start-always --config ~/dark ~/settling.tex
    home: texstudio
    viewport: [3840, 2160]
    steps:
      - wait_for: Add Row
      - click: Build & View
      - wait_for: Fit to Width
      - click: View Log
      - press: Control+r
    items:
      - {id: texstudio-045, instruction: 'Open this PDF in my system''s own reader', target: External Viewer}
      - {id: texstudio-046, instruction: Inspect a small spot of the PDF through a loupe, target: Magnify}
      - {id: texstudio-047, instruction: Move the PDF around by grabbing it with the mouse, target: Scroll}
      - {id: texstudio-048, instruction: 'Advance the PDF by just one sheet, with the arrows after the sheet counter', target: Next Page}
      - {id: texstudio-049, instruction: 'Jump straight to the end of the PDF, however long it is', target: Last Page}
      - {id: texstudio-050, instruction: 'Show the PDF at its true printed dimensions, with one click', target: Actual Size}
      - {id: texstudio-051, instruction: Make one whole sheet of the PDF visible at once, target: Fit to Window}
      - {id: texstudio-052, instruction: Let the PDF pane spread over the source editor, target: Enlarge Viewer}
      - {id: texstudio-053, instruction: Pop the PDF out so that I can move it to my other monitor, target: Windowed/Embedded}
      - {id: texstudio-054, instruction: Dismiss the PDF pane, target: 'role=tool bar[name="Toolbar"] >> Close'}
      - {id: texstudio-055, instruction: 'Choose the PDF''s magnification from a list of percentages', target: Scale}
      - {id: texstudio-056, instruction: 'Go back to the compiler''s mistake before this one', target: Previous Error}
      - {id: texstudio-057, instruction: Go on to the following mistake that the compiler reported, target: Next Error}
      - {id: texstudio-058, instruction: 'Read the compiler''s raw output in place of the table of problems', target: Log File}
      - {id: texstudio-059, instruction: Dismiss the outline at the left with the button in its header, target: Close >> nth=0}
      - {id: texstudio-060, instruction: 'Jump to the second line that I flagged, from the status bar', target: Go to bookmark 2}
      - {id: texstudio-061, instruction: 'Turn the PDF''s page a quarter turn clockwise', target: Rotate Page, absent: true}
  - name: texstudio-formula
    command: texstudio --start-always --config ~/large --line 19 ~/settling.tex
    home: texstudio
    viewport: [3840, 2160]
    steps:
      - wait_for: Add Row
      - click: Symbols
    items:
      - {id: texstudio-025, instruction: Set the next words in heavy type, target: 'Boldface - \textbf'}
      - {id: texstudio-026, instruction: Slant the name of a species, target: 'Italics - \textit'}
      - {id: texstudio-027, instruction: Put a rule beneath a word, target: 'Underline - \underline'}
      - {id: texstudio-028, instruction: 'Set a paragraph against the left margin, with a ragged right edge', target: '\begin{flushleft}'}
      - {id: texstudio-029, instruction: Put a block of text midway between the margins, target: '\begin{center}'}
      - {id: texstudio-030, instruction: Push the signature over to the right margin, target: '\begin{flushright}'}
      - {id: texstudio-031, instruction: Force a break here without starting another paragraph, target: 'New line - \\'}
      - {id: texstudio-032, instruction: Start a small formula in the middle of a sentence, target: 'Inline math mode $$'}
      - {id: texstudio-033, instruction: Give this variable a lowered index, target: 'Subscript - _{}'}
      - {id: texstudio-034, instruction: Raise this term to a power, target: 'Superscript - ^{}'}
      - {id: texstudio-035, instruction: 'Insert a numerator over a denominator, in the large display style', target: '\dfrac{}{}'}
      - {id: texstudio-036, instruction: Put this term under a radical sign, target: '\sqrt{}'}
      - {id: texstudio-037, instruction: Return the cursor to where it was before the jump, target: Go Back}
      - {id: texstudio-038, instruction: 'List the lines that I have flagged, in the side panel', target: Bookmarks}
      - {id: texstudio-039, instruction: Switch the side panel to delimiters that grow with a formula, target: Left/Right Brackets}
      - {id: texstudio-040, instruction: Browse the PostScript drawing macros in the side panel, target: PSTricks Commands}
      - {id: texstudio-041, instruction: 'Show the side panel''s snippets for drawing with PGF', target: TikZ Commands}
      - {id: texstudio-042, instruction: 'Show the side panel''s snippets for making presentation slides', target: Beamer Commands}
      - {id: texstudio-043, instruction: Switch the symbol palette to Greek letters, target: Category}
      - {id: texstudio-044, instruction: Turn to the second sheet of the typeset PDF, target: Next Page, absent: true}
