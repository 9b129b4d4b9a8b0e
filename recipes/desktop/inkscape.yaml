application: Inkscape
tags: ["group:graphics"]
locale: en-US
viewport: [2560, 1440]
pairs: 1
direct: 0
pages:
  - name: inkscape-regatta
    command: inkscape --with-gui --actions=select-by-id:boat1,boat2,boat3 ~/regatta.svg
    home: inkscape/regatta
    steps:
      - wait_for: role=page tab
    items:
      - id: inkscape-001
        instruction: Line the three boats up so that their hulls rest at the same level
        target: Align bottom edges
      - id: inkscape-002
        instruction: Bring the tips of all three sails to the same height
        target: Align top edges
      - id: inkscape-003
        instruction: Put the boats in one column, with their middles exactly above one another
        target: Center on vertical axis
      - id: inkscape-004
        instruction: Leave the same amount of empty water between each boat and the one beside it
        target: Distribute horizontally with even horizontal gaps.
      - id: inkscape-005
        instruction: Scatter the boats at random
        target: Randomize centers in both dimensions.
      - id: inkscape-006
        instruction: Nudge the selected shapes apart just enough that none covers another
        target: Move objects as little as possible so that their bounding boxes do not overlap
      - id: inkscape-007
        instruction: Mirror the boats so that they sail the other way
        target: Flip Horizontal
      - id: inkscape-008
        instruction: Mirror the boats upside down, like a reflection in the water
        target: Flip Vertical
      - id: inkscape-009
        instruction: Put these in front of everything else on their layer
        target: Raise to Top
      - id: inkscape-010
        instruction: Send the selection behind all other objects
        target: Lower to Bottom
      - id: inkscape-011
        instruction: Keep the proportions when I type in a new size
        target: Lock width and height
      - id: inkscape-012
        instruction: Stop the outlines from getting thicker when I enlarge the boats
        target: Scale stroke width
      - id: inkscape-013
        instruction: In the side panel, leave the boats hollow, with no colour inside
        target: No paint
      - id: inkscape-014
        instruction: Fill the boats with a colour that fades outwards from the centre
        target: Radial gradient
      - id: inkscape-015
        instruction: Type in the exact colour code from the brand guide
        target: Hexadecimal RGBA value of the color
      - id: inkscape-016
        instruction: Have the boats' colours multiply with what lies beneath them
        target: Normal
      - id: inkscape-017
        instruction: Tie the three boats together into one object that moves as a whole
        target: Group
      - id: inkscape-018
        instruction: Get this poster onto paper
        target: Print...
      - id: inkscape-019
        instruction: Draw a five-pointed star in the sky
        target: Create stars and polygons
      - id: inkscape-020
        instruction: Find out how far apart two masts are
        target: Measure objects
      - id: inkscape-021
        instruction: Protect everything on the Boats layer from accidental edits
        target: Lock or unlock current layer
      - id: inkscape-022
        instruction: Make dragged objects jump to nearby guides and corners
        target: Toggle snapping on/off
      - id: inkscape-023
        instruction: Abort the bitmap tracing that is under way
        target: Stop
        absent: true
      - id: inkscape-024
        instruction: Take the chosen symbol out of the symbol library
        target: Remove from Symbols
        absent: true
  - name: inkscape-emblem
    command: inkscape --with-gui --actions=select-by-id:leaf ~/emblem.svg
    home: inkscape/emblem
    viewport: [3840, 2160]
    steps:
      - wait_for: role=page tab
      - press: F2
      - press: Control+a
      - click: Stroke style
    items:
      - id: inkscape-048
        instruction: Get rid of the selected points of the outline
        target: Delete node
      - id: inkscape-049
        instruction: Cut the outline open at the selected points
        target: Break nodes
      - id: inkscape-050
        instruction: Weld the selected points into a single one
        target: Join nodes
      - id: inkscape-051
        instruction: Turn these points into sharp tips
        target: Node Cusp
      - id: inkscape-052
        instruction: Give each selected point two handles of equal length, opposite each other
        target: Node Symmetric
      - id: inkscape-053
        instruction: Straighten the leaf's edges between the selected points
        target: Node Line
      - id: inkscape-054
        instruction: Turn the leaf's thick outline into a filled shape of its own
        target: Stroke to Path
      - id: inkscape-055
        instruction: Hide the little control arms that stick out of the points
        target: Show Handles
      - id: inkscape-056
        instruction: Let me reshape the mask that is applied to this object
        target: Edit masks
      - id: inkscape-057
        instruction: Have the stroke drawn with curved corners, leaving the nodes as they are
        target: Round join
      - id: inkscape-058
        instruction: Have the stroke's corners cut off flat
        target: Bevel join
      - id: inkscape-059
        instruction: Finish the ends of open lines with a half circle
        target: Round cap
      - id: inkscape-060
        instruction: Let line ends stick out past their last point as a flat block
        target: Square cap
      - id: inkscape-061
        instruction: Make the leaf's border dotted
        target: Dash pattern
        tags: ["ui_type:icon"]
      - id: inkscape-062
        instruction: Type a new thickness for the leaf's border
        target: Stroke width
      - id: inkscape-063
        instruction: Put an arrowhead where the path finishes
        target: role=toggle button[name="Menu"] >> nth=4
      - id: inkscape-064
        instruction: Bring all the selected points to the same height
        target: Align selected nodes to a common horizontal line
      - id: inkscape-065
        instruction: Space the selected points evenly from top to bottom
        target: Distribute selected nodes vertically.
      - id: inkscape-066
        instruction: Lay down a new vein point by point with the pen
        target: Draw Bezier curves and straight lines
      - id: inkscape-067
        instruction: Add a slogan under the company's name
        target: Create and edit text objects
      - id: inkscape-068
        instruction: Fill the window with just what I have selected
        target: Zoom Selection
      - id: inkscape-069
        instruction: Keep the guide lines from being dragged by accident
        target: Toggle lock of all guides in the document
      - id: inkscape-070
        instruction: Refresh the preview of the traced bitmap
        target: Update preview
        absent: true
      - id: inkscape-071
        instruction: Add one more glyph to the SVG font
        target: Add glyph
        absent: true
  - name: inkscape-menu
    command: inkscape --with-gui --actions=select-by-id:dishes ~/menu.svg
    home: inkscape/menu
    steps:
      - wait_for: role=page tab
      - press: F8
    items:
      - id: inkscape-025
        instruction: Set the next characters small and above the line, like a footnote mark
        target: Toggle superscript
      - id: inkscape-026
        instruction: Write the 2 in H2O small and low
        target: Toggle subscript
      - id: inkscape-027
        instruction: Centre each line of the list of dishes
        target: Align left
        tags: ["ui_type:icon"]
      - id: inkscape-028
        instruction: Make the dishes bold
        target: Normal
      - id: inkscape-029
        instruction: Spread the letters further apart
        target: Spacing
        tags: ["ui_type:text"]
      - id: inkscape-030
        instruction: Give the type size in millimetres instead
        target: pt
        tags: ["ui_type:text"]
      - id: inkscape-031
        instruction: In the object list, put "dishes" one place higher, above "prices"
        target: Move the selection up in the stack order
      - id: inkscape-032
        instruction: Throw away the entry that is highlighted in the object list
        target: Delete selected items
      - id: inkscape-033
        instruction: Enter how far down the text should be shifted
        target: Vertical displacement (relative) or position (absolute)
      - id: inkscape-034
        instruction: Clear the numbers that I typed into the Transform panel
        target: Reset the values on the current tab to defaults
      - id: inkscape-035
        instruction: Hide the whole Words layer for a moment
        target: Toggle current layer visibility
      - id: inkscape-036
        instruction: Make the selected text half see-through
        target: role=spin button[name="Opacity"]
      - id: inkscape-037
        instruction: Tilt my view of the canvas by 15 degrees, without changing the artwork
        target: Rotation. (Also Ctrl+Shift+Scroll)
      - id: inkscape-038
        instruction: Draw a round plate next to the cup
        target: Create circles, ellipses and arcs
      - id: inkscape-039
        instruction: Add a coil that winds outwards, as a swirl of steam
        target: Create spirals
      - id: inkscape-040
        instruction: Sample the cup's yellow to use it on the text
        target: Pick colors from image
      - id: inkscape-041
        instruction: Pour colour into the enclosed space inside the cup's handle
        target: Fill bounded areas
      - id: inkscape-042
        instruction: Switch to the tool that lets me add a second sheet for the back of the menu
        target: Create and edit document pages
      - id: inkscape-043
        instruction: Write my changes to disk
        target: Save
      - id: inkscape-044
        instruction: Look at the raw SVG markup behind this text
        target: XML Editor...
      - id: inkscape-045
        instruction: Take the selection off the page and keep it on the clipboard
        target: Cut
      - id: inkscape-046
        instruction: Turn the measurement that I just took into guide lines
        target: To guides
        absent: true
      - id: inkscape-047
        instruction: Swap every match that my search has found for the new word
        target: Replace all
        absent: true
  - name: inkscape-wrapping
    command: inkscape --with-gui --actions=select-by-id:star7 ~/wrapping.svg
    home: inkscape/wrapping
    viewport: [3840, 2160]
    steps:
      - wait_for: role=page tab
      - press: Shift+F2
    items:
      - id: inkscape-072
        instruction: Ignore how hard I press on my tablet's stylus
        target: Pressure
      - id: inkscape-073
        instruction: Have the brush make smooth edges ragged
        target: Roughen mode
      - id: inkscape-074
        instruction: Shrink the export area to the bounds of the star that I picked
        target: Selection
      - id: inkscape-075
        instruction: Export an area whose corners I type in myself
        target: Custom
      - id: inkscape-076
        instruction: Have the exported picture written as a JPEG instead
        target: Select export format
      - id: inkscape-077
        instruction: In the list of layers, drop star7 one place, under dot6
        target: Move the selection down in the stack order
      - id: inkscape-078
        instruction: Go back to the ordinary arrow, to pick things up and drag them
        target: Select and transform objects
      - id: inkscape-079
        instruction: Draw a box round the pattern
        target: Create rectangles and squares
      - id: inkscape-080
        instruction: Sketch a gift carton in perspective
        target: Create 3D Boxes
      - id: inkscape-081
        instruction: Sprinkle lots more of this star over the sheet, as with an aerosol can
        target: Spray copies or clones of objects
      - id: inkscape-082
        instruction: Rub out part of a motif
        target: Erase objects or paths
      - id: inkscape-083
        instruction: Link two motifs with a line that follows them when they move
        target: Create diagram connectors
      - id: inkscape-084
        instruction: Make a linked copy of the star, which changes whenever the original does
        target: Create Clone
      - id: inkscape-085
        instruction: Bring a logo from another file into this drawing
        target: Import...
      - id: inkscape-086
        instruction: Load last year's design in a window of its own
        target: Open...
      - id: inkscape-087
        instruction: Bring up the panel for lining things up and spacing them evenly
        target: Align and Distribute...
      - id: inkscape-088
        instruction: Bring up the panel for an object's colour and outline
        target: Fill and Stroke...
      - id: inkscape-089
        instruction: Put the star on the clipboard and leave it where it is
        target: Copy
      - id: inkscape-090
        instruction: Type an exact magnification for the view
        target: Zoom
      - id: inkscape-091
        instruction: Skip this flagged word and go on to the next misspelling
        target: Ignore once
        absent: true
