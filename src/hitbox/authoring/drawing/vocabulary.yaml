# The words on generated screens. Every product and person here is made up.
# Keep relation words (left, row, first, hidden...) and numbered names out of lists and anchors.

people: [Amara Obi, Jonas Weber, Priya Nair, Mateo Ruiz, Hana Sato, Liam Doyle, Sofia Rossi,
  Omar Haddad, Ingrid Berg, Chen Wei, Tomas Novak, Leila Karimi, Noah Fischer, Grace Okoye]
menus: [File, View, Insert, Format, Go, Window, Extras, Help]
# For buttons that are drawn more than once. Short, so that one stays legible when partly covered.
repeated: [Apply, Reset, Share, Save, Edit, Clear, Sync, Copy, Export, Import, Print, Send, Undo,
  Hide, Open, Sort, Pin, Load, Lock, More, Move, Update, Revert, Remove]
single: [Manage, Details, Browse, Cancel, Refresh, Expand, Restore, Rename, Compare, Confirm,
  Discard, Preview, Customize, Collapse, Validate, Reload, Duplicate, Inspect, Arrange, Review]
menu_entries: [Cut, Paste, Select all, Find, Replace, Properties, Zoom in, Zoom out, Get info,
  Quick look, Translate, Bookmark, Split pane, Full screen]
notices:
  Connection lost: Trying again in a moment
  Storage almost full: Only 2 GB remain
  New version ready: Restart to install it
  Backup finished: All 214 files are safe
  Session ending: You will be signed out soon
  Did you know?: Panels can be dragged
statuses: [Ready, Online, Autosave on, No warnings, Connected, Signed in, Up to date, 100%, UTF-8]
options:
  Display: [Grid lines, Tooltips, Thumbnails, Scroll bars, Animations, Captions]
  Alerts: [Sounds, Banners, Daily digest, Badges, Reminders, Vibration]
  Access: [Guests, Link only, Comments, Watermark, Expiry date, Passcode]
  Startup: [Welcome page, Safe mode, Tips, Plug-ins, Offline cache, Diagnostics]
palettes: [Toolbox, Shortcuts, Quick actions, Add-ons, Utilities, Widgets]

applications:
  - kind: code-editor
    view: code
    names: [Forge Studio, Quill IDE, Bytepad]
    tabs: [ledger.py, routes.py, schema.sql, worker.py, setup.cfg, cache.py]
    tools: [floppy disk, bug, magnifying glass, hammer, flask, database, rocket, wrench, gear, puzzle piece, play_outline, source_branch]
    commands: [Run, Debug, Build, Commit, Profile, Deploy, Lint]
    lists:
      Explorer/file_outline: [main.py, config.toml, models.py, README.md, utils.py, Makefile, views.py, tasks.py]
      Branches/source_branch: [develop, release, hotfix, staging, feature-auth, docs-pass, nightly, sandbox]
      Outline/cube_outline: [Account, Journal, Posting, Currency, Balance, Reporter, Exchange, Auditor]
    forms:
      Interpreter: {Runtime: CPython, Optimize: true, Log level: Warning, Threads: 4, Hot reload: true, Shell: Bash}
    matrix: {title: Pipelines, actions: [Retry, Trigger], columns: [Linux, macOS, Windows, Android, BSD],
      rows: [Unit, Smoke, Fuzz, Docs, Bench],
      cells: [Passed, Queued, Skipped, Flaky, Cached, Timeout, Running, Blocked, Aborted, Stale, Manual, Pending, Failed, Paused, Waiting, Expired]}
    lines:
      - from decimal import Decimal
      - ""
      - "def settle(entries, rate):"
      - "    total = Decimal(0)"
      - "    for entry in entries:"
      - "        if entry.is_void:"
      - "            continue"
      - "        total += entry.amount * rate"
      - "    return round(total, 2)"
      - ""
      - "class Ledger(Base):"
      - "    def post(self, entry):"
      - "        self.pending.append(entry)"
      - "        return len(self.pending)"
      - ""

  - kind: image-editor
    view: canvas
    names: [Pixelmill, Lumen Paint, Inkwell Photo]
    tabs: [dunes.png, poster.tif, ridge.jpg, banner.psd, cover.webp]
    tools: [paintbrush, eraser, crop, palette, ruler, magnet, scissors, camera, contrast_circle, magnifying glass, lasso, format_color_fill]
    commands: [Rotate, Flip, Resize, Sharpen, Blur, Invert, Merge]
    lists:
      Layers/layers_outline: [Background, Mountains, Sky glow, Headline, Shadows, Vignette, Texture, Logo]
      History/gesture: [Gradient, Smudge, Levels, Clone stamp, Dodge, Feather, Warp, Heal]
      Brushes: [Charcoal, Airbrush, Watercolor, Marker, Chalk, Spatter, Oil, Pastel]
    forms:
      Adjustments: {Opacity: 1, Contrast: 1, Blend: Multiply, Exposure: 1, Dither: true, Saturation: 1}
    matrix: {title: Assets, actions: [Render, Create], columns: [Web, Phone, Tablet, Press, Social],
      rows: [Spring, Summer, Autumn, Winter, Holiday],
      cells: [Hero, Flyer, Badge, Splash, Avatar, Sticker, Tile, Mockup, Label, Story, Header, Ticket, Emblem, Postcard, Coupon, Frame]}

  - kind: mail
    view: inbox
    names: [Postbox Nine, Pigeon Mail, Letterly]
    tabs: [Primary, Social, Promotions, Forums, Unread]
    tools: [envelope, paperclip, printer, tag, calendar, clock, funnel, bell, person, shield, reply_outline, archive_outline]
    commands: [Compose, Reply, Forward, Snooze, Junk, Mute]
    lists:
      Mailboxes/folder_outline: [Inbox, Drafts, Outbox, Archive, Spam, Scheduled, Important, Deleted]
      Categories/circle_medium: [Travel, Receipts, Family, Clients, Hiring, Legal, Newsletters, Banking]
    forms:
      Sending: {Signature: Formal, Read receipt: true, Priority: Normal, Encrypt: true, Delay: 1, Encoding: Unicode}
    matrix: {title: Agenda, actions: [Book, Reserve], columns: [Mon, Tue, Wed, Thu, Fri],
      rows: ["9:00", "10:30", "12:00", "14:00", "16:00"],
      cells: [Standup, Lunch, Dentist, Demo, Retro, Yoga, Interview, Planning, Webinar, Budget, Training, Kickoff, Coffee, Audit, Workshop, Pitch]}
    things: [Contract for the new office, Your train tickets to Lyon, Notes from yesterday's call, Quarterly numbers are in,
      A question about the order, Photos from the weekend, Venue booked for the party, Parcel arrives tomorrow]

  - kind: dashboard
    view: charts
    names: [Metricly, Northstar BI, Pulseboard]
    tabs: [Overview, Audience, Funnels, Retention, Realtime]
    tools: [bar chart, pie chart, funnel, calendar, database, globe, bell, printer, trophy, gear, table_large, sigma]
    commands: [Today, Week, Month, Quarter, Year, Forecast]
    lists:
      Reports/file_outline: [Acquisition, Cohorts, Campaigns, Referrals, Devices, Geography, Attribution, Goals]
      Sources/connection: [Warehouse, Billing, Helpdesk, Storefront, Ad network, Mobile app, Surveys, Payroll]
    forms:
      Filters: {Country: Canada, Segment: Trial, Smoothing: 1, Outliers: true, Currency: Euro, Channel: Organic}
    matrix: {title: Owners, actions: [Assign, Invite], columns: [Europe, Asia, Africa, Americas, Oceania],
      rows: [Retail, Online, Partner, Direct, Resale],
      cells: [Alvarez, Bauer, Costa, Dubois, Evans, Farouk, Gupta, Hansen, Ito, Jensen, Kowalski, Lopez, Moreau, Nguyen, Osei, Petrov]}
    things: [Revenue, Visitors, Orders, Churn, Signups, Margin, Refunds]

  - kind: file-manager
    view: files
    names: [Cabinet, Drawer Files, Shelfspace]
    tabs: [Home, Projects, Scans, Shared, Recovered]
    tools: [house, scissors, clipboard, magnifying glass, cloud, padlock, eye, tag, chain link, gear, view_grid_outline, arrow_up]
    commands: [New folder, Upload, Compress, Extract, Eject, Mount]
    lists:
      Places/folder_outline: [Desktop, Documents, Pictures, Videos, Templates, Public, Library, Network]
      Drives/harddisk: [System, Scratch, Media, Vault, USB stick, Office NAS, Memory card, Mirror]
      Recent/file_outline: [lease.pdf, resume.doc, taxes.xls, logo.svg, talk.ppt, todo.txt, intro.mp4, site.zip]
    forms:
      Permissions: {Owner: Admin, Group: Staff, Executable: true, Quota: 1, Indexed: true, Versions: Keep all}
    matrix: {title: Snapshots, actions: [Capture, Back up], columns: [Hourly, Daily, Weekly, Monthly, Yearly],
      rows: [Laptop, Server, Studio, Tablet, Kiosk],
      cells: [Amber, Birch, Cedar, Delta, Ember, Fjord, Grove, Harbor, Iris, Juniper, Kelp, Lotus, Maple, Nova, Onyx, Pearl]}
    things: [Invoices, Contracts, Wedding, Recipes, Thesis, Fonts, Manuals, Sketches, Payslips, Holidays, Podcasts, Designs,
      budget.xls, notes.txt, map.png, slides.ppt, draft.doc, song.mp3, form.pdf, data.csv, clip.mov, plan.pdf, menu.doc, icon.svg]

  - kind: chat
    view: chat
    names: [Huddle, Chatterbox, Campfire Talk]
    tabs: [Messages, Threads, Mentions, Canvas, Links]
    tools: [telephone, microphone, headphones, smiley, paperclip, bell, gift, thumbs-up, bookmark, person, at, format_quote_close]
    commands: [Call, Invite, Poll, Record, Leave, Mute]
    lists:
      Channels/pound: [general, design, support, random, launch, marketing, security, hiring]
      Teams/domain: [Platform, Research, Finance, Growth, Facilities, Editorial, Logistics, Quality]
    forms:
      Voice: {Input: Headset, Volume: 1, Echo filter: true, Push to talk: true, Gain: 1, Region: Nordic}
    matrix: {title: On call, actions: [Claim, Join], columns: [Mon, Tue, Wed, Thu, Fri],
      rows: [Dawn, Morning, Midday, Evening, Night],
      cells: [Aiko, Bruno, Carla, Dmitri, Elena, Farid, Greta, Hugo, Imani, Jamal, Kira, Lars, Mina, Nico, Olga, Pablo]}
    things: ["Is the staging server back yet? I get a blank page.", "I pushed a fix for the login form a minute ago.",
      "Can we start half an hour later tomorrow, please?", "The customer loved the demo, well done everyone!",
      "Does anyone have the slides from last Thursday?", "Lunch at the noodle place today, who is coming?",
      "That chart looks wrong to me, I will check the query.", "Thanks, that solved it. Closing the ticket now."]

  - kind: music-player
    view: albums
    names: [Tonearm, Wavelet, Jukebird]
    tabs: [Albums, Artists, Songs, Radio, Concerts]
    tools: [headphones, speaker, music note, microphone, clock, magnifying glass, thumbs-up, cloud, skip_previous, skip_next, pause, shuffle_variant]
    commands: [Shuffle, Repeat, Lyrics, Cast, Follow, Discover]
    lists:
      Playlists/playlist_play: [Road trip, Deep focus, Rainy day, Workout, Dinner, Throwback, Sleep, Sunday]
      Genres: [Jazz, Ambient, Folk, Techno, Soul, Classical, Reggae, Blues]
    forms:
      Equalizer: {Bass: 1, Treble: 1, Preset: Live, Crossfade: true, Balance: 1, Gapless: true}
    matrix: {title: Sampler, actions: [Assign, Record], columns: [Intro, Verse, Chorus, Bridge, Outro],
      rows: [Deck A, Deck B, Deck C, Deck D, Deck E],
      cells: [Kick, Snare, Clap, Cymbal, Shaker, Conga, Piano, Strings, Organ, Flute, Choir, Synth, Guitar, Cello, Horns, Tabla]}
    things: [Low Tide, Paper Moons, Night Bus, Glasshouse, Slow Burn, Cold Harbour, Wildfire, Blue Hours, Satellites, Evergreen, Neon Rain, Driftwood]

  - kind: settings
    view: preferences
    names: [Control Center, System Setup, Device Manager]
    tabs: [General, Privacy, Advanced, Accounts, About]
    tools: [house, padlock, key, keyboard, globe, shield, bell, speaker, lightning bolt, question mark, wifi, bluetooth]
    commands: [Restart, Sleep, Scan, Pair, Repair, Sign out]
    lists:
      Sections/chevron_right: [Appearance, Battery, Storage, Language, Security, Printers, Mouse, Wallpaper]
      Networks/access_point: [Office, Cafe Luna, Workshop, Library, Airport, Studio, Lobby, Garden]
    forms:
      Monitor: {Brightness: 1, Scaling: Auto, Night light: true, Rotation: None, Warmth: 1, Mirroring: true}
    matrix: {title: Hotkeys, actions: [Bind, Set], columns: [Ctrl, Alt, Shift, Super, Fn],
      rows: [F1, F2, F3, F4, F5],
      cells: [Terminal, Browser, Snip, Mute, Emoji, Dictate, Notes, Switch, Logout, Magnify, Tile, Desktop, Camera, Calendar, Eject, Focus]}
    things: ["Location/Let apps see where this device is", "Firewall/Block connections that you did not start",
      "Auto-install/Fetch new software overnight", "Usage data/Help us find what goes wrong", "Fast boot/Skip the memory test at power-on",
      "Remote login/Allow others on this network", "Dark mode/Follow sunrise and sunset", "Hotspot/Lend your connection to a phone"]

  - kind: spreadsheet
    view: table
    names: [Gridwork, Tally Sheets, Abacus Pro]
    tabs: [Stock, Suppliers, Returns, Summary, Pricing]
    tools: [floppy disk, printer, scissors, clipboard, funnel, calculator, bar chart, pie chart, padlock, format_bold, format_italic, format_underline]
    commands: [Sum, Average, Pivot, Freeze, Merge, Wrap, Fill]
    lists:
      Workbooks/table_large: [Inventory, Payroll, Expenses, Forecast, Mileage, Timesheet, Assets, Loans]
      Functions/function: [LOOKUP, COUNTIF, MEDIAN, ROUND, CONCAT, TODAY, INDEX, TRIM]
    forms:
      Cell style: {Number: Decimal, Typeface: Serif, Borders: true, Indent: 1, Shading: true, Locale: Swiss}
    matrix: {title: Deliveries, actions: [Order, Add], columns: [Jan, Feb, Mar, Apr, May],
      rows: [Oslo, Porto, Turin, Ghent, Leeds],
      cells: [Timber, Steel, Glass, Copper, Paint, Cement, Tiles, Cable, Gravel, Bricks, Resin, Slate, Pipes, Foam, Sand, Plaster]}
    things: [Desk lamp, Stapler, Monitor arm, Whiteboard, Toner, Armchair, Webcam, Shredder, Notebook, Kettle]
    lines: [Product, Units, Price, Total]

  - kind: project-board
    view: board
    names: [Taskline, Sprintly, Planwell]
    tabs: [Board, Roadmap, Calendar, Workload, Insights]
    tools: [person, calendar, clock, tag, funnel, rocket, briefcase, speech bubble, light bulb, hourglass, view_column_outline, format_list_bulleted]
    commands: [New task, Group, Filter, Automate, Estimate, Triage]
    lists:
      Projects/folder_outline: [Website, Mobile app, Rebrand, Onboarding, Migration, Billing, Help desk, Analytics]
      Milestones/rhombus_outline: [Prototype, Alpha, Pilot, Beta, Code freeze, Launch, Handover, Sunset]
    forms:
      Task details: {Status: Active, Priority: High, Progress: 1, Billable: true, Sprint: Current, Watching: true}
    matrix: {title: Staffing, actions: [Assign, Hire], columns: [Design, Build, Test, Ship, Support],
      rows: [Atlas, Borealis, Comet, Dynamo, Eclipse],
      cells: [Anika, Boris, Celine, Darius, Esme, Felix, Gita, Henrik, Isla, Joao, Keiko, Luca, Maya, Nadir, Orla, Piotr]}
    things: [Fix checkout, Write the FAQ, Audit fonts, Plan offsite, Renew domain, Tune queries, Draft survey, Test backups, Order badges,
      Trim bundle, Rotate secrets, Film teaser]
    lines: [Backlog, Doing, Blocked, Done]

  - kind: maps
    view: map
    names: [Wayfinder, Atlas Route, Trailhead]
    tabs: [Streets, Terrain, Satellite, Transit, Cycling]
    tools: [car, airplane, house, globe, ruler, camera, shopping cart, bookmark, compass_outline, magnifying glass, bike, walk]
    commands: [Directions, Nearby, Traffic, Measure, Locate, Offline]
    lists:
      Stops/map_marker_outline: [Old Town, Ferry pier, City Hall, Botanic Park, Stadium, Lighthouse, Castle, Fish market]
      Trips/routes: [Coast road, Lake loop, Wine trail, Commute, Alpine pass, Canal ride, School run, Islands]
    forms:
      Routing: {Vehicle: Van, Avoid tolls: true, Units: Metric, Detour: 1, Ferries: true, Depart: Now}
    matrix: {title: Itinerary, actions: [Plan, Book], columns: [Thu, Fri, Sat, Sun, Mon],
      rows: [Early, Morning, Noon, Evening, Late],
      cells: [Hike, Brunch, Gallery, Kayak, Opera, Picnic, Spa, Tram, Bazaar, Cruise, Tapas, Zoo, Cinema, Beach, Abbey, Concert]}
    things: [Museum, Station, Hospital, University, Harbour, Theatre, Cathedral, Arena]

  - kind: video-editor
    view: timeline
    names: [Cutroom, Reelworks, Splice Nine]
    tabs: [Assembly, Color, Audio, Titles, Deliver]
    tools: [scissors, magnet, crop, camera, microphone, speaker, music note, palette, chain link, padlock, play_outline, filmstrip]
    commands: [Trim, Ripple, Slip, Razor, Stabilize, Encode]
    lists:
      Footage/filmstrip: [Aerial, Interview, Sunrise, Crowd, Street, Close-up, Credits, Bloopers]
      Effects/auto_fix: [Dissolve, Film grain, Glow, Wipe, Chroma, Slow motion, Denoise, Lens flare]
    forms:
      Transform: {Scale: 1, Rotation: 1, Codec: ProRes, Proxy: true, Speed: 1, Aspect: Wide}
    matrix: {title: Shot plan, actions: [Shoot, Attach], columns: [Cam A, Cam B, Cam C, Drone, Crane],
      rows: [Opening, Chase, Reunion, Storm, Finale],
      cells: [Rooftop, Alley, Bridge, Kitchen, Forest, Tunnel, Diner, Garage, Meadow, Lobby, Cellar, Pier, Attic, Market, Desert, Chapel]}
    things: [Arrival, Voiceover, Montage, Theme, Cutaway, Ambience, Walk-in, Applause, Logo sting, Farewell]
