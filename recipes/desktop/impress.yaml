application: LibreOffice Impress
tags: ["group:office"]
locale: en-US
viewport: [2560, 1440]
pairs: 2
direct: 0
pages:
  - name: impress-ferry
    command: soffice --norestore --nologo --nolockcheck ~/ferry.fodp
    home: impress/ferry
    primitives: []
    steps:
      - {wait_for: 'role=toggle button[name="Navigator"]'}
    items:
      - {id: impress-001, instruction: Run the talk from the very beginning, target: Start from First Slide}
      - {id: impress-002, instruction: Make a second slide just like this one, target: Duplicate Slide}
      - {id: impress-003, instruction: Drop this page from the talk, target: Delete Slide}
      - {id: impress-004, instruction: Add an empty page after this one, target: New Slide}
      - {id: impress-005, instruction: Embed a film of the ferry, target: Media}
      - {id: impress-006, instruction: Add a real graph that is driven by data, target: Chart}
      - {id: impress-007, instruction: Lay out the fares in rows and columns, target: Table}
      - {id: impress-008, instruction: Drag out a place to type a remark beside the bars, target: Text Box}
      - {id: impress-009, instruction: Draw an oval around the tallest bar, target: Ellipse}
      - {id: impress-010, instruction: Add a speech bubble, target: Callout Shapes}
      - {id: impress-011, instruction: Put a five-pointed badge on the record year, target: Star Shapes}
      - {id: impress-012, instruction: Draw a solid cube, target: 3D Objects}
      - {id: impress-013, instruction: Link two bars with a line that stays attached when they move, target: Connectors}
      - {id: impress-014, instruction: Take back the last change, target: Undo}
      - {id: impress-015, instruction: Load last year's talk from disk, target: Open}
      - {id: impress-016, instruction: Choose in the side panel how one slide gives way to the next, target: 'role=toggle button[name="Slide Transition"]'}
      - {id: impress-017, instruction: Bring up the side panel for making the bars fly in one by one, target: 'role=toggle button[name="Animation"]'}
      - {id: impress-018, instruction: List all the slides and their objects by name in the side panel, target: 'role=toggle button[name="Navigator"]'}
      - {id: impress-019, instruction: Get rid of the strip of thumbnails, target: Close Pane}
      - {id: impress-020, instruction: Pick a photo from disk to be this slide's backdrop, target: Insert Image...}
      - {id: impress-021, instruction: 'Hide the template''s shapes, such as the green band, on this slide', target: Master Objects}
      - {id: impress-022, instruction: Open the menu where I can rehearse my timings, target: Slide Show}
      - {id: impress-023, instruction: Check the slides for typos, target: Spelling}
      - {id: impress-024, instruction: Make a copy that the council can read in Acrobat, target: Export Directly as PDF}
      - {id: impress-025, instruction: Tell me how many words the whole talk has, absent: true, target: Word Count}
      - {id: impress-026, instruction: Invite a colleague to work on this with me online, absent: true, target: Share}
  - name: impress-roastery
    command: soffice --norestore --nologo --nolockcheck ~/roastery.fodp
    home: impress/roastery
    viewport: [3840, 2160]
    env: {GTK_THEME: 'Adwaita:dark'}
    primitives: []
    steps:
      - {wait_for: 'role=toggle button[name="Navigator"]'}
      - {press: Tab}
      - {press: Tab}
    items:
      - {id: impress-027, instruction: 'Turn the selected box upside down, as if reflected in water', target: Flip Vertically}
      - {id: impress-028, instruction: Mirror the selected shape so that its left and right swap, target: Flip Horizontally}
      - {id: impress-029, instruction: 'From the side panel, put this box on top of everything else', target: Bring to Front}
      - {id: impress-030, instruction: 'In the side panel, tuck the box behind all other objects', target: Send to Back}
      - {id: impress-031, instruction: 'Raise the box by a single layer in the stack, using the side panel', target: Forward One}
      - {id: impress-032, instruction: Use the side panel to push the box against the slide's right-hand edge, target: Right}
      - {id: impress-033, instruction: 'With the side panel, move the box up to the slide''s upper edge', target: Top}
      - {id: impress-034, instruction: 'From the side panel, place the box midway between the slide''s left and right sides', target: Centered}
      - {id: impress-035, instruction: 'With the bottom toolbar, show a lattice of dots over the slide', target: 'role=tool bar[name="Options"] >> Grid'}
      - {id: impress-036, instruction: Extend a shape's edges across the slide as temporary guides when I drag it, target: Helplines While Moving}
      - {id: impress-037, instruction: Set the spots on this box where connecting lines attach, target: Gluepoints}
      - {id: impress-038, instruction: Reshape the outline by dragging its nodes, target: Edit Points}
      - {id: impress-039, instruction: 'With one click in the toolbar, make the box cast a shade', target: 'role=tool bar[name="Drawing"] >> Shadow'}
      - {id: impress-040, instruction: Get handles for spinning the box with the mouse, target: Rotate}
      - {id: impress-041, instruction: Repaint the inside of the box from the toolbar, target: 'role=tool bar[name="Drawing"] >> Fill Color'}
      - {id: impress-042, instruction: 'Pick up this box''s look, to brush it onto another', target: Clone}
      - {id: impress-043, instruction: 'Put the selected box on the clipboard, leaving it in place', target: Copy}
      - {id: impress-044, instruction: Make this point to our web shop's address, target: Hyperlink}
      - {id: impress-045, instruction: 'Add a slogan in decorative, WordArt-like lettering', target: Insert Fontwork}
      - {id: impress-046, instruction: Browse the template designs for whole slides in the side panel, target: 'role=toggle button[name="Master Slides"]'}
      - {id: impress-047, instruction: Capture my voice to go with this slide, absent: true, target: Record Narration}
      - {id: impress-048, instruction: Fix the red pupils in a flash photo, absent: true, target: Red Eye Removal}
  - name: impress-library
    command: soffice --norestore --nologo --nolockcheck ~/library.fodp
    home: impress/library
    viewport: [3840, 2160]
    steps:
      - {wait_for: 'role=toggle button[name="Navigator"]'}
      - {press: Tab}
      - {press: Tab}
      - {click: 'role=toggle button[name="Animation"]'}
      - {click: 'role=push button[name="Add"]'}
    items:
      - {id: impress-049, instruction: Take the entrance effect off this circle, target: Removes the selected animation effects from the animation list.}
      - {id: impress-050, instruction: 'Open the further settings of this effect, such as its sound', target: Specifies additional properties for the selected element in the Custom Animations pane.}
      - {id: impress-051, instruction: Enter how long to wait before the circle shows up, target: The animation starts delayed by this amount of time.}
      - {id: impress-052, instruction: 'Watch the effect now, without leaving the editor', target: Play}
      - {id: impress-053, instruction: Give the circle a second animation, target: Add}
      - {id: impress-054, instruction: Leave a note on this slide for my co-presenter, target: Comment}
      - {id: impress-055, instruction: 'With the bottom toolbar''s magnifiers, get one step closer to the slide', target: Zoom In}
      - {id: impress-056, instruction: Use a magnifier in the bottom toolbar to make the slide look a step smaller, target: Zoom Out}
      - {id: impress-057, instruction: View the slide at its actual size, target: 100%}
      - {id: impress-058, instruction: Scale the view so that the slide just spans the window from side to side, target: Page Width}
      - {id: impress-059, instruction: Draw a plain four-cornered box behind the title, target: 'role=push button[name="Rectangle"]'}
      - {id: impress-060, instruction: Rule a plain straight stroke under the title, target: Line}
      - {id: impress-061, instruction: 'Draw a fat, hollow pointer between two circles', target: Arrow Shapes}
      - {id: impress-062, instruction: Pick a standard symbol for a process diagram, target: Flowchart Shapes}
      - {id: impress-063, instruction: Sketch the van's route freehand, target: Curves and Polygons}
      - {id: impress-064, instruction: Add a smiley face, target: Symbol Shapes}
      - {id: impress-065, instruction: Change the hue of the circle's outline, target: Line Color}
      - {id: impress-066, instruction: Put a photo of the van on this slide, target: Image}
      - {id: impress-067, instruction: Change "villages" to "towns" throughout the talk, target: Find and Replace}
      - {id: impress-068, instruction: Run off paper handouts, target: Print}
      - {id: impress-069, instruction: 'Present from the page that I''m on, wherever it is in the deck', target: Start from Current Slide}
      - {id: impress-070, instruction: Test whether a screen reader can make sense of these slides, absent: true, target: Accessibility Check}
