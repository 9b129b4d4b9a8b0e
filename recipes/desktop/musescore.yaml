application: MuseScore
tags: ["group:media"]
locale: en-US
viewport: [2560, 1440]
pairs: 1
direct: 0
pages:
  - name: musescore-entry
    command: musescore3 --no-midi --no-webview ~/towpath.musicxml
    home: musescore
    steps:
      - wait_for: role=page tab[name="towpath"]
      - press: Control+Home
      - press: ArrowRight
      - press: ArrowUp
      - press: ArrowDown
      - press: Control+plus
      - click: role=check box[name="Articulations"]
      - click: role=check box[name="Clefs"]
    items:
      - {id: musescore-001, instruction: Switch to the mode for writing music onto the staff, target: 'role=button menu[name="Note Input"]'}
      - {id: musescore-002, instruction: Shorten the selected note to a semiquaver, target: '16th Note'}
      - {id: musescore-003, instruction: Give this note the value of a quaver, target: Eighth Note}
      - {id: musescore-004, instruction: Turn the selected note into a minim, target: Half Note}
      - {id: musescore-005, instruction: Choose the semibreve as the duration, target: Whole Note}
      - {id: musescore-006, instruction: Switch off the mark that makes this note half as long again, target: Augmentation Dot}
      - {id: musescore-007, instruction: Hold this note over into another of the same pitch, target: Tie}
      - {id: musescore-008, instruction: Put silence in place of this note, target: Rest}
      - {id: musescore-009, instruction: Raise the selected D by a semitone, target: '♯'}
      - {id: musescore-010, instruction: Lower the selected D by a semitone, target: '♭'}
      - {id: musescore-011, instruction: Put a sign on this note that cancels any sharp or flat, target: '♮'}
      - {id: musescore-012, instruction: 'Make this note''s stem point the other way, with one click', target: Flip Direction}
      - {id: musescore-013, instruction: Move this note into the second independent line on its staff, target: Voice 2, tags: ["ui_type:text"]}
      - {id: musescore-014, instruction: Take a picture of a few bars for a worksheet, target: 'role=check box[name="Image Capture"]'}
      - {id: musescore-015, instruction: Publish the waltz to my account on the web, target: Save Online}
      - {id: musescore-016, instruction: Get the music on paper for the rehearsal, target: Print}
      - {id: musescore-017, instruction: Start a fresh piece, target: New}
      - {id: musescore-018, instruction: Show transposing instruments as they really sound, target: 'role=check box[name="Concert Pitch"]'}
      - {id: musescore-019, instruction: Lay the music out as one endless strip, target: Page View}
      - {id: musescore-020, instruction: Turn the cello down against the flute in playback, target: Mixer, absent: true}
      - {id: musescore-021, instruction: Set the next letters small and below the line, target: Subscript, absent: true}
  - name: musescore-inspector
    command: musescore3 --no-midi --no-webview --config-folder ~/dark ~/towpath.musicxml
    home: musescore
    viewport: [3840, 2160]
    steps:
      - wait_for: role=page tab[name="towpath"]
      - press: Control+Home
      - press: ArrowRight
      - press: ArrowRight
      - press: Control+plus
      - press: Control+plus
      - press: F6
      - press: p
    items:
      - {id: musescore-041, instruction: Choose the very shortest duration on offer, target: '128th Note'}
      - {id: musescore-042, instruction: Make this note a breve, target: Double Whole Note}
      - {id: musescore-043, instruction: Choose the very longest duration on offer, target: Longa}
      - {id: musescore-044, instruction: Lengthen the selected quaver to a crotchet, target: Quarter Note}
      - {id: musescore-045, instruction: Lengthen this note by three quarters of its value, target: Double Augmentation Dot}
      - {id: musescore-046, instruction: Raise this B by two semitones with one accidental, target: 'Double ♯'}
      - {id: musescore-047, instruction: Lower this B by two semitones with one accidental, target: 'Double ♭'}
      - {id: musescore-048, instruction: 'Put this note in the last of the staff''s independent lines', target: 'role=check box[name="Voice 4"]', tags: ["ui_type:text"]}
      - {id: musescore-049, instruction: Load another piece from my disk, target: Open}
      - {id: musescore-050, instruction: 'Set the magnification to exactly 150%', target: Zoom}
      - {id: musescore-051, instruction: 'Go back to the smaller, basic set of palettes', target: Select workspace}
      - {id: musescore-052, instruction: 'Select this quaver''s flag by way of the right-hand panel', target: Hook}
      - {id: musescore-053, instruction: 'Select the note''s upright line by way of the right-hand panel', target: Stem}
      - {id: musescore-054, instruction: 'Draw this note as a cross or a diamond, not an oval', target: Normal}
      - {id: musescore-055, instruction: Dismiss the panel of properties at the right, target: 'role=frame[name="Inspector"] >> Close'}
      - {id: musescore-056, instruction: 'Undock the panel of clefs, keys and other symbols, so that it moves freely', target: 'role=frame[name="Palettes"] >> Float'}
      - {id: musescore-057, instruction: Put the on-screen keys away, target: Piano Keyboard >> Close}
      - {id: musescore-058, instruction: Listen through the microphone and show whether my flute is in tune, target: Tuner, absent: true}
  - name: musescore-text
    command: musescore3 --no-midi --no-webview ~/towpath.musicxml
    home: musescore
    steps:
      - wait_for: role=page tab[name="towpath"]
      - press: Control+Home
      - press: ArrowRight
      - press: Control+plus
      - press: Control+t
      - press: d
      - press: o
      - press: l
      - press: c
      - press: e
    items:
      - {id: musescore-022, instruction: Pick a musical glyph to put into the words that I am typing, target: Insert Special Characters}
      - {id: musescore-023, instruction: Set the next letters small and below the line, target: Subscript}
      - {id: musescore-024, instruction: 'Type the "o" of "1o" small and raised', target: Superscript}
      - {id: musescore-025, instruction: 'Make the next letters that I type heavy, from the bar at the bottom', target: 'role=tool bar[name="Text Edit"] >> Bold'}
      - {id: musescore-026, instruction: 'Slant the next letters, using the bar at the bottom', target: 'role=tool bar[name="Text Edit"] >> Italic'}
      - {id: musescore-027, instruction: 'From the bar at the bottom, put a rule beneath the next letters', target: 'role=tool bar[name="Text Edit"] >> Underline'}
      - {id: musescore-028, instruction: 'Make all of "dolce" heavy, in the right-hand panel', target: 'role=filler[name="Style"] >> Bold'}
      - {id: musescore-029, instruction: 'In the right-hand panel, slant the whole marking', target: 'role=filler[name="Style"] >> Italic'}
      - {id: musescore-030, instruction: 'Put the marking''s middle over its note, from side to side', target: Center text on reference point}
      - {id: musescore-031, instruction: 'Make the marking end at its note, not begin there', target: Align right edge of text to reference point}
      - {id: musescore-032, instruction: Hang the marking from its anchor by the tops of its letters, target: Align top edge of text to reference point}
      - {id: musescore-033, instruction: 'Draw a box around "dolce"', target: None}
      - {id: musescore-034, instruction: Move this marking to the underside of the staff, target: Above}
      - {id: musescore-035, instruction: Choose another typeface in the bar at the bottom, target: 'role=tool bar[name="Text Edit"] >> FreeSerif'}
      - {id: musescore-036, instruction: Take back my last edit, target: Undo}
      - {id: musescore-037, instruction: Write the changed score to my disk, target: Save}
      - {id: musescore-038, instruction: Create my own set of palettes, target: Add new workspace}
      - {id: musescore-039, instruction: Tell the developers what I think of the program, target: 'role=push button[name="Feedback"]'}
      - {id: musescore-040, instruction: Look for misspelt words in what I have typed, target: Check Spelling, absent: true}
