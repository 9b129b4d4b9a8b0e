application: Scribus
tags: ["group:graphics"]
locale: en-US
viewport: [2560, 1440]
pairs: 2
direct: 0
pages:
  - name: scribus-newsletter
    command: scribus --no-splash --python-script ~/publish.py
    home: scribus
    env: {SCENE: newsletter}
    steps:
      - click: Cancel
      - wait_for: Align and Distribute
    items:
      - id: scribus-001
        instruction: Set each line of the story in the middle of its column
        target: Align Text Center
      - id: scribus-002
        instruction: Make the story's lines flush on the right and ragged on the left
        target: Align Text Right
      - id: scribus-003
        instruction: Give the columns two straight edges, but leave each paragraph's last line short
        target: Align Text Justified
      - id: scribus-004
        instruction: Make this paragraph run in the direction that Hebrew needs
        target: Right to left paragraph
      - id: scribus-005
        instruction: Strip my manual changes to the letters, back to their character style
        target: Remove Direct Character Formatting
      - id: scribus-006
        instruction: Set the story in a bold face of the same typeface
        target: Font Style of Selected Text or Text Frame
      - id: scribus-007
        instruction: Tell the program that this story is written in French
        target: Text Language
      - id: scribus-008
        instruction: Make the lines sit on the baseline grid
        target: Select the line spacing mode
      - id: scribus-009
        instruction: Find the settings that keep a paragraph's last line from being stranded in the next column
        target: Orphans and Widows
      - id: scribus-010
        instruction: Find the settings for breaking long words at the ends of lines
        target: Hyphenation
      - id: scribus-011
        instruction: Bring the upper edges of the selected frames to one level
        target: Align tops
      - id: scribus-012
        instruction: Line up the selected frames along their right-hand edges
        target: Align right sides
      - id: scribus-013
        instruction: Let the story flow on into another box
        target: Link Text Frames
      - id: scribus-014
        instruction: Draw a box to hold a photograph
        target: Image Frame
      - id: scribus-015
        instruction: Lay out the watering rota in rows and columns
        target: role=check box[name="Table"]
      - id: scribus-016
        instruction: Make the file that the print shop opens in Acrobat
        target: Save as PDF
      - id: scribus-017
        instruction: Take back my last change
        target: Undo
      - id: scribus-018
        instruction: See the page as it will print, without frames and margin lines
        target: Preview Mode
      - id: scribus-019
        instruction: Work in millimetres from now on
        target: Select the current unit
      - id: scribus-020
        instruction: Make a copy of the layer that is highlighted in the list of layers
        target: Duplicate the Current Layer
        absent: true
      - id: scribus-021
        instruction: Close the scrapbook that I have open
        target: Close the selected scrapbook
        absent: true
  - name: scribus-ticket
    command: scribus --no-splash --python-script ~/publish.py
    home: scribus
    env: {SCENE: ticket}
    viewport: [3840, 2160]
    steps:
      - click: Cancel
      - wait_for: Layers
    items:
      - id: scribus-022
        instruction: Start an empty layer for the cutting marks
        target: Add a New Layer
      - id: scribus-023
        instruction: Throw away the Background layer
        target: Delete Layer
      - id: scribus-024
        instruction: Make a second layer with the same contents as Background
        target: Duplicate the Current Layer
      - id: scribus-025
        instruction: Put Background above Proof notes
        target: Raise Layer
      - id: scribus-026
        instruction: Have this layer multiply with what is under it
        target: Selects the Blendmode, works only in PDF 1.4
      - id: scribus-027
        instruction: Draw a new box to type the price in
        target: Text Frame
      - id: scribus-028
        instruction: Add a star beside the moon
        target: Polygon
      - id: scribus-029
        instruction: Draw a coil that winds out from a point
        target: Spiral
      - id: scribus-030
        instruction: Rule a straight tear-off mark beside the stub
        target: Line
      - id: scribus-031
        instruction: Scribble a wavy stroke by hand, as with a pencil
        target: Freehand Line
      - id: scribus-032
        instruction: Check the distance from the moon to the stub
        target: Measurements
      - id: scribus-033
        instruction: Sample a colour from the page
        target: Eye Dropper
      - id: scribus-034
        instruction: Put a code on the stub that can be scanned at the gate
        target: Barcode
      - id: scribus-035
        instruction: Add a round form field for choosing one of adult or child
        target: PDF Radio Button
      - id: scribus-036
        instruction: Make an area of the PDF open a web address when it is clicked
        target: Link Annotation
      - id: scribus-037
        instruction: Turn on ICC profiles, so that the screen shows colours as the press will
        target: Toggle Color Management System
      - id: scribus-038
        instruction: Run off a copy of the ticket on paper
        target: Print
      - id: scribus-039
        instruction: From the toolbar, shut this document but keep Scribus running
        target: role=tool bar[name="File"] >> Close
      - id: scribus-040
        instruction: Stretch every line of the paragraph, even the last, to the full width
        target: Align Text Forced Justified
        absent: true
