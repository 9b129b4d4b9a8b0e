application: FreeCAD
tags: ["group:cad"]
locale: en-US
viewport: [2560, 1440]
pairs: 2
direct: 0
pages:
  - name: freecad-solids
    command: freecad ~/bracket.FCMacro
    home: freecad
    env: {BENCH: Part}
    steps:
      - wait_for: Ready to capture
    items:
      - id: freecad-001
        instruction: Drop a new rectangular block into the model
        target: 'role=button[name="Cube"]'
      - id: freecad-002
        instruction: Add a ball
        target: 'role=button[name="Sphere"]'
      - id: freecad-003
        instruction: I need a doughnut shape to stand in for an O-ring
        target: 'role=button[name="Torus"]'
      - id: freecad-004
        instruction: Insert a round solid that tapers towards its tip
        target: 'role=button[name="Cone"]'
      - id: freecad-005
        instruction: Add a short length of hollow pipe
        target: Create tube
      - id: freecad-006
        instruction: Pull a flat outline straight up into a solid
        target: 'role=button[name="Extrude"]'
      - id: freecad-007
        instruction: Spin a profile about an axis to make a turned part
        target: 'role=button[name="Revolve"]'
      - id: freecad-008
        instruction: Make a reflected copy of the foot
        target: Mirroring
      - id: freecad-009
        instruction: Round over the foot's sharp edges
        target: 'role=button[name="Fillet"]'
      - id: freecad-010
        instruction: Slice the shape with a stack of parallel planes
        target: Cross-sections
      - id: freecad-011
        instruction: Hollow the block out, leaving thin walls
        target: 'role=button[name="Thickness"]'
      - id: freecad-012
        instruction: Subtract the dowel from the foot in one click
        target: 'role=tool bar[name="Boolean"] >> Cut'
      - id: freecad-013
        instruction: Weld the two selected solids into one, with no dialog
        target: Union
      - id: freecad-014
        instruction: Keep only the volume that both selected solids share, in one click
        target: Intersection
      - id: freecad-015
        instruction: Find out whether this solid is valid or has defects
        target: Check Geometry
      - id: freecad-016
        instruction: How many degrees lie between the rib and the upright?
        target: Measure Angular
      - id: freecad-017
        instruction: Wipe every measurement off the 3D view
        target: Clear All
      - id: freecad-018
        instruction: Look straight down on the bracket
        target: 'role=button[name="Top"]'
      - id: freecad-019
        instruction: Start capturing what I do as a script that I can replay
        target: Macro recording
      - id: freecad-020
        instruction: Make a folder in the tree to keep the dowels together
        target: Create group
      - id: freecad-021
        instruction: Switch over to the tools for technical drawings
        target: 'role=combo box[name="Part"]'
      - id: freecad-022
        instruction: Take a snapshot of the bracket as a PNG
        target: Save picture
        absent: true
      - id: freecad-023
        instruction: Drill a threaded, countersunk M6 bore from a sketch
        target: Hole
        absent: true
  - name: freecad-sketch
    command: freecad ~/bracket.FCMacro
    home: freecad
    env: {BENCH: Sketcher}
    viewport: [3840, 2160]
    steps:
      - wait_for: Ready to capture
    items:
      - id: freecad-024
        instruction: Put a single reference dot in the profile
        target: Create point
      - id: freecad-025
        instruction: Draw just a part of a circle
        target: Create arc
      - id: freecad-026
        instruction: Draw a smooth free-form curve from control points
        target: Create a B-spline
      - id: freecad-027
        instruction: Draw a chain of connected segments without restarting the tool
        target: Create polyline
      - id: freecad-028
        instruction: Add a hexagon for a nut trap
        target: Create regular polygon
      - id: freecad-029
        instruction: Draw an elongated hole with round ends
        target: Create slot
      - id: freecad-030
        instruction: Snip away the piece of a line that sticks out past a crossing
        target: Trim edge
      - id: freecad-031
        instruction: Turn the selected edge into a helper line that stays out of the solid
        target: Toggle construction geometry
      - id: freecad-032
        instruction: Pin the big hole's centre exactly on the origin point
        target: Constrain coincident
      - id: freecad-033
        instruction: Force this line to stand exactly upright
        target: Constrain vertically
      - id: freecad-034
        instruction: Keep two lines running in the same direction
        target: Constrain parallel
      - id: freecad-035
        instruction: Make two edges meet squarely
        target: Constrain perpendicular
      - id: freecad-036
        instruction: Have the line just graze the circle
        target: Constrain tangent
      - id: freecad-037
        instruction: Make two holes always the same size
        target: Constrain equal
      - id: freecad-038
        instruction: Keep these two points mirrored about the centre line
        target: Constrain symmetrical
      - id: freecad-039
        instruction: Set how far apart two holes are along X
        target: Constrain horizontal distance
      - id: freecad-040
        instruction: Give a round hole a fixed diameter
        target: Constrain arc or circle
      - id: freecad-041
        instruction: Hold the slanted edge at 135 degrees to its neighbour
        target: Constrain angle
      - id: freecad-042
        instruction: Strip every rule and dimension from the sketch but keep its lines
        target: Delete all constraints
      - id: freecad-043
        instruction: Repeat the hole in rows and columns
        target: Rectangular array
      - id: freecad-044
        instruction: Raise the polynomial order of a spline by one
        target: Increase B-spline degree
      - id: freecad-045
        instruction: Recompute the document now, from the solver's panel
        target: 'role=button[name="Update"]'
      - id: freecad-046
        instruction: Take all the constraints in the list off the drawing, without deleting them
        target: Hide Listed
      - id: freecad-047
        instruction: Work out what 120 mm is in inches
        target: Units calculator
        absent: true
      - id: freecad-048
        instruction: Fill the outline with a pattern of diagonal lines
        target: Hatch
        absent: true
  - name: freecad-body
    command: freecad ~/bracket.FCMacro
    home: freecad
    env: {BENCH: PartDesign}
    steps:
      - wait_for: Ready to capture
      - click: role=tab[name="Model"]
    items:
      - id: freecad-049
        instruction: Start a second, separate solid with its own feature history
        target: Create body
      - id: freecad-050
        instruction: Begin a fresh 2D profile
        target: Create sketch
      - id: freecad-051
        instruction: Add a flat reference to draw on, 20 mm above the plate
        target: Create a datum plane
      - id: freecad-052
        instruction: I need a reference axis through the big bore
        target: Create a datum line
      - id: freecad-053
        instruction: Give this part its own set of X, Y and Z axes
        target: Create a local coordinate system
      - id: freecad-054
        instruction: Make a copy of the solid in a new body that follows the original
        target: Create a clone
      - id: freecad-055
        instruction: Raise a boss by pushing a sketch straight out
        target: 'role=button[name="Pad"]'
      - id: freecad-056
        instruction: Add material by spinning a profile round an axis
        target: 'role=button[name="Revolution"]'
      - id: freecad-057
        instruction: Wind a coil spring onto the part
        target: Additive helix
      - id: freecad-058
        instruction: Add material that blends from one cross-section into another
        target: Additive loft
      - id: freecad-059
        instruction: Sink a rectangular recess into the plate from a sketch
        target: 'role=button[name="Pocket"]'
      - id: freecad-060
        instruction: Drill for a countersunk M6 screw
        target: 'role=button[name="Hole"]'
      - id: freecad-061
        instruction: Turn a channel for a seal by spinning a profile that removes material
        target: 'role=button[name="Groove"]'
      - id: freecad-062
        instruction: Carve a spiral channel out of the solid
        target: Subtractive helix
      - id: freecad-063
        instruction: Repeat a feature five times along a straight row
        target: LinearPattern
      - id: freecad-064
        instruction: Repeat a feature evenly round a bolt circle
        target: PolarPattern
      - id: freecad-065
        instruction: Break the plate's edges with a flat bevel
        target: 'role=button[name="Chamfer"]'
      - id: freecad-066
        instruction: Taper the side walls so that the part leaves its mould
        target: 'role=button[name="Draft"]'
      - id: freecad-067
        instruction: Show the model as a wireframe
        target: Draw style
      - id: freecad-068
        instruction: Look at the plate from underneath
        target: 'role=button[name="Bottom"]'
      - id: freecad-069
        instruction: Take back my last change
        target: 'role=button[name="Undo"]'
      - id: freecad-070
        instruction: Install an extension that provides standard screws
        target: Addon manager
        absent: true
      - id: freecad-071
        instruction: Start a blank drawing sheet with a title block
        target: Insert Default Page
        absent: true
  - name: freecad-gasket
    command: freecad ~/bracket.FCMacro
    home: freecad
    env: {BENCH: Draft}
    viewport: [3840, 2160]
    steps:
      - wait_for: Ready to capture
    items:
      - id: freecad-072
        instruction: Shift the gasket 30 mm to the right
        target: 'role=button[name="Move"]'
      - id: freecad-073
        instruction: Turn the outline a quarter turn about its corner
        target: 'role=button[name="Rotate"]'
      - id: freecad-074
        instruction: Make the gasket one and a half times as big
        target: 'role=button[name="Scale"]'
      - id: freecad-075
        instruction: Trace a second outline 3 mm inside this one
        target: 'role=button[name="Offset"]'
      - id: freecad-076
        instruction: Lay out copies of the gasket in a 3 by 2 pattern
        target: Array tools
      - id: freecad-077
        instruction: Break the wire in two at a point that I pick
        target: 'role=button[name="Split"]'
      - id: freecad-078
        instruction: Turn this angular outline into a smooth curve
        target: Wire to B-spline
      - id: freecad-079
        instruction: Convert the outline into something that I can put constraints on
        target: Draft to Sketch
      - id: freecad-080
        instruction: Project a solid flat onto the XY plane
        target: Shape 2D view
      - id: freecad-081
        instruction: Draw an oval port
        target: 'role=button[name="Ellipse"]'
      - id: freecad-082
        instruction: Draw a four-sided cut-out from two opposite corners
        target: 'role=button[name="Rectangle"]'
      - id: freecad-083
        instruction: Make lettering as real geometry that can be engraved
        target: Shape from text
      - id: freecad-084
        instruction: Fill a face with a pattern of section lines
        target: 'role=button[name="Hatch"]'
      - id: freecad-085
        instruction: Annotate the gasket's width with extension lines and a figure
        target: 'role=button[name="Dimension"]'
      - id: freecad-086
        instruction: Add a callout whose leader points at the big bore
        target: 'role=button[name="Label"]'
      - id: freecad-087
        instruction: Create a layer for the cutting lines
        target: 'role=button[name="Layer"]'
      - id: freecad-088
        instruction: Have the cursor catch the halfway point of edges
        target: Snap Midpoint
      - id: freecad-089
        instruction: Have the cursor catch the middle of each round bore
        target: Snap Center
      - id: freecad-090
        instruction: Have the cursor catch where two edges cross
        target: Snap Intersection
      - id: freecad-091
        instruction: Let a new line land at a right angle on an existing edge
        target: Snap Perpendicular
      - id: freecad-092
        instruction: Choose which plane I am drawing on
        target: 'role=button[name="Auto"]'
      - id: freecad-093
        instruction: Write my work to disk
        target: 'role=button[name="Save"]'
      - id: freecad-094
        instruction: Sink a recess into a solid body from a sketch
        target: Pocket
        absent: true
      - id: freecad-095
        instruction: Draw a chart of which objects rely on which
        target: Dependency graph
        absent: true
