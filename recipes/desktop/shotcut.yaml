application: Shotcut
tags: ["group:media"]
locale: en-US
viewport: [2560, 1440]
pairs: 1
direct: 0
pages:
  - name: shotcut-timeline
    command: shotcut --noupgrade ~/open-day.mlt
    home: shotcut
    env: {SDL_AUDIODRIVER: dummy}
    steps:
      - wait_for: open-day.mlt - Shotcut
      - {click: Timeline Controls, at: [900, 165]}
      - click: Next Marker
      - press: PageDown
      - press: PageDown
      - click: Details
    items:
      - {id: shotcut-001, instruction: Take the selected clip off its track and onto the clipboard, target: Timeline Controls >> Cut}
      - {id: shotcut-002, instruction: 'Put the selected clip on the clipboard, and leave it in place', target: Timeline Controls >> Copy}
      - {id: shotcut-003, instruction: 'Insert the clipboard''s clip at the playhead, pushing later ones along', target: Timeline Controls >> Paste}
      - {id: shotcut-004, instruction: Add the source clip at the end of the current track, target: Timeline Controls >> Append}
      - {id: shotcut-005, instruction: 'Remove the selected clip and close the gap, without touching the clipboard', target: Ripple Delete}
      - {id: shotcut-006, instruction: 'Remove the selected clip, but leave a gap where it was', target: Lift}
      - {id: shotcut-007, instruction: Lay the source clip over whatever is on the track at this point, target: Overwrite}
      - {id: shotcut-008, instruction: Slice the clip in two at the current frame, target: Split At Playhead}
      - {id: shotcut-009, instruction: 'Flag this moment on the ruler, so that I can find it again', target: Create/Edit Marker}
      - {id: shotcut-010, instruction: 'Jump back to the green flag on the ruler, with the toolbar', target: Previous Marker}
      - {id: shotcut-011, instruction: 'Jump ahead to the orange flag on the ruler, with the toolbar', target: Next Marker}
      - {id: shotcut-012, instruction: 'Stop clips from sticking to each other''s edges as I move them', target: Timeline Controls >> Snap}
      - {id: shotcut-013, instruction: Have the preview follow along as I move a clip, target: Scrub While Dragging}
      - {id: shotcut-014, instruction: 'Make an edit that shifts later clips do so on every layer, not only this one', target: Ripple All Tracks}
      - {id: shotcut-015, instruction: Make the clips on the tracks a step narrower, target: Zoom Timeline Out}
      - {id: shotcut-016, instruction: 'Stretch the tracks a step, for finer trimming', target: Zoom Timeline In}
      - {id: shotcut-017, instruction: Scale the tracks so that the whole film just fills their width, target: Zoom Timeline To Fit}
      - {id: shotcut-018, instruction: Speak a voice-over into the microphone, target: Record Audio}
      - {id: shotcut-019, instruction: Browse my disk for several videos to put straight into the list of clips at the left, target: Add Files}
      - {id: shotcut-020, instruction: Show the list of clips as a grid of thumbnails, target: Icons}
      - {id: shotcut-021, instruction: Open the panel that lists all my flagged moments, target: Markers}
      - {id: shotcut-022, instruction: 'Rearrange the panels for grading, with the video scopes', target: Color}
      - {id: shotcut-023, instruction: 'Make the clip''s effect begin only at the current frame', target: Set Filter Start, absent: true}
      - {id: shotcut-024, instruction: Generate subtitles from what is said in the film, target: Speech to Text, absent: true}
  - name: shotcut-keyframes
    command: shotcut --noupgrade ~/open-day.mlt
    home: shotcut
    viewport: [3840, 2160]
    env: {SDL_AUDIODRIVER: dummy}
    steps:
      - wait_for: open-day.mlt - Shotcut
      - {click: Timeline Controls, at: [300, 110]}
      - click: role=page tab[name="Filters"]
      - click: role=page tab[name="Keyframes"]
      - click: role=button[name="Markers"]
    items:
      - {id: shotcut-025, instruction: Make the text effect begin only at the current frame, target: Set Filter Start}
      - {id: shotcut-026, instruction: Make the text effect stop at the current frame, target: Set Filter End}
      - {id: shotcut-027, instruction: 'Have the effect''s opening ramp finish at the current frame', target: Set First Simple Keyframe}
      - {id: shotcut-028, instruction: 'Have the effect''s closing ramp begin at the current frame', target: Set Second Simple Keyframe}
      - {id: shotcut-029, instruction: Stretch the time scale of the bottom panel by a step, target: Zoom Keyframes In}
      - {id: shotcut-030, instruction: Scale the bottom panel so that the clip just fills its width, target: Zoom Keyframes To Fit}
      - {id: shotcut-031, instruction: Watch the film from here at normal speed, target: Play/Pause}
      - {id: shotcut-032, instruction: Run the picture in reverse at speed, target: Rewind}
      - {id: shotcut-033, instruction: Race ahead through the film while watching it, target: Fast Forward}
      - {id: shotcut-034, instruction: Leap ahead to the following edit point in the player, target: Skip Next}
      - {id: shotcut-035, instruction: Lay guide lines over the picture to check the composition, target: Toggle grid display on the player}
      - {id: shotcut-036, instruction: Change how large the picture is shown in the preview, target: Toggle zoom}
      - {id: shotcut-037, instruction: Turn down what I hear while previewing, target: Volume}
      - {id: shotcut-038, instruction: Render the finished film to an MP4, target: Export}
      - {id: shotcut-039, instruction: See how far my queued renders have got, target: Jobs}
      - {id: shotcut-040, instruction: Jot down a reminder to keep with this project, target: Notes}
      - {id: shotcut-041, instruction: Generate a new clip of plain colour or noise, target: Open Other}
      - {id: shotcut-042, instruction: Write the project to disk, target: Save}
      - {id: shotcut-043, instruction: Rearrange the panels for mixing sound, target: Audio}
      - {id: shotcut-044, instruction: Slice the clip in two at the current frame, target: Split At Playhead, absent: true}
      - {id: shotcut-045, instruction: Speak a voice-over into the microphone, target: Record Audio, absent: true}
