application: LibreCAD
tags: ["group:cad"]
locale: en-US
viewport: [2560, 1440]
pairs: 2
direct: 0
pages:
  - name: librecad-plate
    command: librecad ~/plate.dxf
    home: librecad/plate
    steps:
      - wait_for: Auto Zoom
      - click: Auto Zoom
    items:
      - id: librecad-001
        instruction: Draw a box by picking two opposite corners
        target: 'role=tool bar[name="Line"] >> Rectangle'
      - id: librecad-002
        instruction: I need a line that splits the angle between two edges in half
        target: Bisector
      - id: librecad-003
        instruction: Draw a straight belt run that just touches two of the round holes
        target: Tangent (C,C)
      - id: librecad-004
        instruction: Make a hexagon by giving the two ends of one of its sides
        target: Polygon (Cor,Cor)
      - id: librecad-005
        instruction: Fit a round outline through three spots that I will pick
        target: 'role=tool bar[name="Circle"] >> 3 Points'
      - id: librecad-006
        instruction: Squeeze in a ring that touches three existing ones
        target: Tangential 3 Circles
      - id: librecad-007
        instruction: Flip the side view across an axis to get its opposite hand
        target: 'role=tool bar[name="Modify"] >> Mirror'
      - id: librecad-008
        instruction: Make the chosen geometry twice its real size
        target: 'role=tool bar[name="Modify"] >> Scale'
      - id: librecad-009
        instruction: Cut the plate's corner off with a straight 45 degree edge
        target: Bevel
      - id: librecad-010
        instruction: Round off a sharp corner of the plate
        target: Fillet
      - id: librecad-011
        instruction: Break the note up so that each character stands on its own
        target: Explode Text into Letters
      - id: librecad-012
        instruction: Erase the entities that I have picked
        target: Delete selected
      - id: librecad-013
        instruction: Find out how many degrees apart two edges are
        target: Angle between two lines
      - id: librecad-014
        instruction: How many square millimetres does this region cover?
        target: Polygonal Area
      - id: librecad-015
        instruction: Check how far one hole's centre is from another's, without adding a dimension
        target: Distance Point to Point
      - id: librecad-016
        instruction: Make the cursor catch where two lines cross
        target: Snap Intersection
      - id: librecad-017
        instruction: Have my clicks land on the background dots
        target: Snap on grid
      - id: librecad-018
        instruction: Protect every layer from being edited, in one go
        target: Lock all layers
      - id: librecad-019
        instruction: Start a separate layer for the weld symbols
        target: Add a layer
      - id: librecad-020
        instruction: See how the sheet will look on paper before sending it off
        target: Print Preview
      - id: librecad-021
        instruction: Fit the whole drawing into the window
        target: Auto Zoom
      - id: librecad-022
        instruction: Load a different DXF from disk
        target: Open
      - id: librecad-023
        instruction: Fill the cut face with a diagonal section pattern
        target: Hatch
        absent: true
      - id: librecad-024
        instruction: Add an arrow that points from the note to a hole
        target: Leader
        absent: true
  - name: librecad-flat
    command: librecad ~/flat.dxf
    home: librecad/flat
    viewport: [3840, 2160]
    steps:
      - wait_for: Auto Zoom
      - click: Auto Zoom
    items:
      - id: librecad-025
        instruction: Annotate the hall's width with a dimension that is always level
        target: 'role=tool bar[name="Dimension"] >> Horizontal'
      - id: librecad-026
        instruction: Annotate the bedroom's depth with a dimension that is always upright
        target: 'role=tool bar[name="Dimension"] >> Vertical'
      - id: librecad-027
        instruction: Label the round table with its size from centre to rim
        target: Radial
      - id: librecad-028
        instruction: Label the round table with its full size across
        target: Diametric
      - id: librecad-029
        instruction: Mark on the plan how many degrees the door swings
        target: Angular
      - id: librecad-030
        instruction: Add a callout arrow that points at the bath
        target: Leader
      - id: librecad-031
        instruction: Pick everything that shares a layer with the wall that I click
        target: '(De-)Select Layer'
      - id: librecad-032
        instruction: Scribble a rough mark by dragging the mouse
        target: Freehand Line
      - id: librecad-033
        instruction: Fit an oval tub snugly inside four lines
        target: Ellipse Inscribed
      - id: librecad-034
        instruction: Construct an oval from its two focal points
        target: Ellipse Foci Point
      - id: librecad-035
        instruction: Take a single vertex out of a polyline
        target: Delete node
      - id: librecad-036
        instruction: Have the table drawn in front of everything else
        target: move to top
      - id: librecad-037
        instruction: Send the bed behind all other entities
        target: move to bottom
      - id: librecad-038
        instruction: Make the beds, doors, tables and windows vanish at once, without touching the layers
        target: Hide all blocks
      - id: librecad-040
        instruction: Throw away a block definition that I no longer use
        target: Remove block
      - id: librecad-041
        instruction: Give the Table symbol a different name
        target: Rename the active block
      - id: librecad-042
        instruction: Get rid of the current layer altogether
        target: Remove layer
      - id: librecad-043
        instruction: Make the cursor jump to the tips of lines
        target: Snap on Endpoints
      - id: librecad-044
        instruction: Let the cursor move only straight up and down
        target: Restrict Vertical
      - id: librecad-045
        instruction: Stop the reference origin from moving after each click
        target: Lock relative zero position
      - id: librecad-046
        instruction: Turn off the dots behind the plan
        target: 'role=check box[name="Grid"]'
      - id: librecad-047
        instruction: Round off the corner where two walls meet
        target: Fillet
        absent: true
      - id: librecad-048
        instruction: Work out the living room's floor space
        target: Polygonal Area
        absent: true
