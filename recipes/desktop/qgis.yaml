application: QGIS
tags: ["group:maps"]
locale: en-US
viewport: [2560, 1440]
pairs: 1
direct: 0
pages:
  - name: qgis-zoning
    command: qgis --nologo --noversioncheck --noplugins --code ~/town.py
    home: qgis
    env: {SCENE: zoning}
    steps:
      - wait_for: Parcels
    items:
      - id: qgis-001
        instruction: Switch to the tool that lists a feature's attributes in a panel when I click it
        target: Identify Features
      - id: qgis-002
        instruction: See the sum, mean and median of a column
        target: Statistical Summary
      - id: qgis-003
        instruction: Browse the records of the Streets layer as rows and columns
        target: Open Attribute Table
      - id: qgis-004
        instruction: Find out how far it is from the Depot to the School
        target: Measure Line
      - id: qgis-005
        instruction: Have a little bubble of information pop up when I rest the pointer on a feature
        target: Show Map Tips
      - id: qgis-006
        instruction: Clear the yellow highlight from the two parcels
        target: Deselect Features from All Layers
      - id: qgis-007
        instruction: Fit every layer's whole extent into the window
        target: Zoom Full
      - id: qgis-008
        instruction: Go back to the view that I had a moment ago
        target: Zoom Last
      - id: qgis-009
        instruction: Look at the town in perspective, with heights
        target: New 3D Map View
      - id: qgis-010
        instruction: Play the data through time with a slider
        target: Temporal Controller
      - id: qgis-011
        instruction: Start a fresh sheet for putting this map on paper
        target: New Print Layout…
      - id: qgis-012
        instruction: Browse my library of saved symbols and colour ramps
        target: Style Manager…
      - id: qgis-013
        instruction: Put a pie chart on each feature
        target: Diagram Options
      - id: qgis-014
        instruction: Reveal the street names that were left out for lack of room
        target: Show Unplaced Labels
      - id: qgis-015
        instruction: Turn one street's name to a different angle
        target: Rotate Label
      - id: qgis-016
        instruction: Make a throwaway layer that lives only in memory
        target: New Temporary Scratch Layer…
      - id: qgis-017
        instruction: Go straight to the form for loading an aerial photograph from a GeoTIFF
        target: Add Raster Layer…
      - id: qgis-018
        instruction: Go straight to the form for plotting a CSV file of coordinates
        target: Add Delimited Text Layer…
      - id: qgis-019
        instruction: Take Streets out of this project
        target: Remove Layer/Group
      - id: qgis-020
        instruction: Make a folder in the layer list to keep related layers together
        target: Add Group
      - id: qgis-021
        instruction: Narrow down the Browser's entries by typing part of a name
        target: Filter Browser
      - id: qgis-022
        instruction: Change the projection in which the map is drawn
        target: EPSG:32628
      - id: qgis-023
        instruction: Read the log of warnings and errors
        target: Messages
      - id: qgis-024
        instruction: Stretch the raster's contrast to the values that are now in view
        target: Local Histogram Stretch
        absent: true
      - id: qgis-025
        instruction: Discard one of the ground control points on the scan that I am georeferencing
        target: Delete Point
        absent: true
  - name: qgis-editing
    command: qgis --nologo --noversioncheck --noplugins --code ~/town.py
    home: qgis
    env: {SCENE: editing}
    viewport: [3840, 2160]
    steps:
      - wait_for: Parcels
    items:
      - id: qgis-026
        instruction: Commit my changes to the parcels in one click, and carry on editing
        target: Save Layer Edits
      - id: qgis-027
        instruction: Draw the outline of a new parcel
        target: Add Polygon Feature
      - id: qgis-028
        instruction: Drag one corner of a parcel to a new place
        target: Vertex Tool (Current Layer)
      - id: qgis-029
        instruction: Get rid of the two yellow parcels for good
        target: Delete Selected
      - id: qgis-030
        instruction: Slide a whole parcel to another spot
        target: Move Feature
      - id: qgis-031
        instruction: Turn a parcel about its centre
        target: Rotate Feature
      - id: qgis-032
        instruction: Thin out the vertices of an overly detailed boundary
        target: Simplify Feature
      - id: qgis-033
        instruction: Punch a hole in a parcel for a courtyard, leaving it empty
        target: Add Ring
      - id: qgis-034
        instruction: Remove a hole from a polygon, without making a new feature in its place
        target: Delete Ring
      - id: qgis-035
        instruction: Divide one parcel into two along a line that I draw
        target: Split Features
      - id: qgis-036
        instruction: Fuse the two yellow parcels into one shape
        target: Merge Selected Features
      - id: qgis-037
        instruction: Stop the cursor from sticking to anything at all while I draw
        target: Toggle Snapping
      - id: qgis-038
        instruction: Let the cursor also catch the places where two lines cross
        target: Snapping on Intersection
      - id: qgis-039
        instruction: Have my new boundary follow existing edges by itself
        target: Enable Tracing
      - id: qgis-040
        instruction: Give the snapping tolerance in metres instead
        target: 'Snapping Unit Type: Pixels (px) or Map Units (meters)'
      - id: qgis-041
        instruction: Switch to a saved combination of visible layers
        target: Manage Map Themes
      - id: qgis-042
        instruction: Give the parcels' colour scheme one more class
        target: Add
      - id: qgis-043
        instruction: Drop a single class from the parcels' colour scheme
        target: Delete
      - id: qgis-044
        instruction: Freeze the map's scale, so that zooming only enlarges the picture
        target: Lock the scale to use magnifier to zoom in or out.
      - id: qgis-045
        instruction: Show the bounds of the view in the status bar, in place of the pointer's position
        target: Toggle extents and mouse position display
      - id: qgis-046
        instruction: Use the ruler to find the length of Mill Lane
        target: Measure Line
        absent: true
      - id: qgis-047
        instruction: Use the info pointer to click a park and read its details
        target: Identify Features
        absent: true
  - name: qgis-table
    command: qgis --nologo --noversioncheck --noplugins --code ~/town.py
    home: qgis
    env: {SCENE: table}
    steps:
      - wait_for: Parcels
    items:
      - id: qgis-048
        instruction: Leave the mode in which the table's values can be changed
        target: Toggle editing mode
      - id: qgis-049
        instruction: Append a blank record to the table
        target: Add feature
      - id: qgis-050
        instruction: Put the two highlighted rows on the clipboard, leaving them in the table
        target: Copy selected rows to clipboard
      - id: qgis-051
        instruction: Pick out rows by writing a formula such as built < 1900
        target: Select features using an expression
      - id: qgis-052
        instruction: Highlight every one of the 42 rows
        target: Select all
      - id: qgis-053
        instruction: Highlight all the parcels except the two that are highlighted now
        target: Invert selection
      - id: qgis-054
        instruction: Bring the highlighted rows to the head of the list
        target: Move selection to top
      - id: qgis-055
        instruction: Give the table an empty column for the owner's name
        target: New field
      - id: qgis-056
        instruction: Drop the floors column from the data for good
        target: Delete field
      - id: qgis-057
        instruction: Colour the cells by a rule, such as red for more than three floors
        target: Conditional formatting
      - id: qgis-058
        instruction: See one parcel's record at a time, instead of the grid
        target: Form View
      - id: qgis-059
        instruction: Write the expression's result into just the two highlighted rows
        target: Update Selected
      - id: qgis-060
        instruction: Restrict the rows listed to those visible on the map
        target: Show All Features
      - id: qgis-061
        instruction: Drop a symbol on the map as an annotation
        target: Create Marker
      - id: qgis-062
        instruction: Sketch a closed area on the map as an annotation
        target: Create Polygon
      - id: qgis-063
        instruction: Open the side panel for changing the layer's colours live
        target: Layer Styling
      - id: qgis-064
        instruction: Fold up every entry in the list of layers
        target: Collapse All
      - id: qgis-065
        instruction: Remember this view under a name, to come back to it later
        target: New Spatial Bookmark…
      - id: qgis-066
        instruction: Pull back from the map to see more of the surroundings
        target: Zoom Out
      - id: qgis-067
        instruction: Drag the name "Town Hall" to a clearer spot
        target: Move Label, Diagram or Callout
      - id: qgis-068
        instruction: Set the map to exactly one to five thousand
        target: Current map scale (formatted as x:y)
      - id: qgis-069
        instruction: Cut a parcel's shape in two along a line drawn on the map
        target: Split Features
        absent: true
  - name: qgis-printing
    command: qgis --nologo --noversioncheck --noplugins --code ~/town.py
    home: qgis
    env: {SCENE: printing}
    steps:
      - wait_for: Add Legend
    items:
      - id: qgis-070
        instruction: Put a bar on the sheet that shows distances on the ground
        target: Add Scale Bar
      - id: qgis-071
        instruction: Show readers which way the compass points
        target: Add North Arrow
      - id: qgis-072
        instruction: Place the council's logo file on the sheet
        target: Add Picture
      - id: qgis-073
        instruction: Write a line of credits under the map
        target: Add Label
      - id: qgis-074
        instruction: Draw a second frame for a flat inset of the wider area
        target: Add Map
      - id: qgis-075
        instruction: Draw a rectangle or an ellipse on the sheet
        target: Add Shape
      - id: qgis-076
        instruction: Drag my view of the sheet around without moving anything on it
        target: Pan Layout
      - id: qgis-077
        instruction: Produce a file of this plan for Acrobat
        target: Export as PDF…
      - id: qgis-078
        instruction: Produce a PNG of this plan
        target: Export as Image…
      - id: qgis-079
        instruction: Produce a vector file of this plan to touch up in Inkscape
        target: Export as SVG…
      - id: qgis-080
        instruction: Append a second sheet to this plan
        target: Add Pages…
      - id: qgis-081
        instruction: Take back the last thing that I did
        target: Undo Create Legend
      - id: qgis-082
        instruction: Set up a series with one page for each park
        target: Atlas Settings
      - id: qgis-083
        instruction: Change whether the map lies in front of the title or behind it
        target: Raise
      - id: qgis-084
        instruction: View the sheet at its actual size
        target: Zoom to 100%
      - id: qgis-085
        instruction: Make this frame cover the same area as the main window's map
        target: Set to Map Canvas Extent
      - id: qgis-086
        instruction: Cut the map to the outline of another shape
        target: Clipping Settings
      - id: qgis-087
        instruction: Keep the street names away from the edges of this frame
        target: Label Settings
      - id: qgis-088
        instruction: Have this map printed at one to five thousand
        target: role=text[name="Scale"]
      - id: qgis-089
        instruction: Remove the highlighted entry from the key's list of layers
        target: Remove selected item(s) from legend
        absent: true
