# Every list is longer than a page needs. What is left over names the targets that are absent.

workspaces:
  code-editor:
    views: {source: NOTES.txt, board: Issues}
    sliders: [Font size, Tab width, Line spacing, Save delay, Scroll speed, Minimap scale, Workers]
  image-editor:
    views: {frames: Artboard, document: Client brief}
    sliders: [Opacity, Contrast, Exposure, Saturation, Hardness, Flow, Grain]
  mail:
    views: {shelf: All mail, document: New message}
    sliders: [Send delay, Preview lines, Text size, Junk score, Fetch interval, Chime volume, Zoom]
  dashboard:
    views: {sheet: Results by owner, notes: Tile layout}
    sliders: [Smoothing, Threshold, Sample size, Bar width, Horizon, Confidence, Bins]
  file-manager:
    views: {files: This folder, document: Read me}
    sliders: [Icon size, Quota, Grid spacing, Compression, Cache limit, Bandwidth, Retention]
  chat:
    views: {document: Team notes, notes: Whiteboard}
    sliders: [Volume, Gain, Noise gate, Ringer, Backdrop blur, Sensitivity, Sidetone]
  music-player:
    views: {shelf: Library, sheet: Play counts}
    sliders: [Bass, Treble, Presence, Reverb, Crossfade, Tempo, Loudness]
  settings:
    views: {sliders: Preferences, frames: Screen zones}
    sliders: [Brightness, Warmth, Pointer speed, Key repeat, Dim after, Fan speed, Sharpness]
  spreadsheet:
    views: {sheet: Deliveries, document: Comments}
    sliders: [Indent, Decimals, Zoom, Padding, Tint, Iterations, Margins]
  project-board:
    views: {board: This sprint, sheet: Hours booked}
    sliders: [Progress, Effort, Capacity, Risk, Urgency, Card size, Buffer]
  video-editor:
    views: {frames: Composition, document: Script}
    sliders: [Scale, Rotation, Speed, Feather, Fade, Gamma, Bitrate]

stages: [Ideas, Backlog, Planned, Doing, Blocked, Testing, Approved, Done]
cards: [Fix checkout, Write the FAQ, Audit fonts, Plan offsite, Renew domain, Tune queries,
  Draft survey, Test backups, Order badges, Trim bundle, Rotate keys, Film teaser, Book venue,
  Update icons, Merge forks, Hire intern, Clean logs, Add dark mode, Price plans, Call printer]
frames: [Banner, Portrait, Caption, Sidebar, Gallery, Footer, Legend, Quote, Preview, Ticker]
notes: [Agenda, Risks, Wins, Traffic, Costs, Targets, Feedback, Uptime, Leads, Roadmap]

prose:
  - - The movers will collect every labelled crate from the third floor early on Friday morning.
    - Please empty your locker and return its brass key to reception before the weekend.
    - Our new kitchen has two dishwashers and a long oak table that seats about twenty people.
    - Visitors should use the glass entrance beside the bakery until the lobby has been painted.
    - Bicycles can be stored in the basement, where a pump and some basic tools hang ready.
    - Each meeting room gets a wider screen and thick curtains that soften the echo.
    - Nobody has claimed the tall rubber plant that stands behind the broken copier.
    - Parking permits remain valid through October, although the barrier code changes monthly.
    - An electrician still needs several hours to connect the sockets under the window desks.
    - Old monitors go to a local school once their serial numbers have been recorded.
    - The landlord promised better heating and fresh carpets throughout the northern corridor.
    - Parcels sent to the former address will be forwarded without charge for six months.
    - Anyone who prefers a standing desk should mention that during the weekly briefing.
    - A small welcome breakfast with pastries and coffee follows the fire drill.
    - Quiet booths for private calls are tucked between the library and the stairs.
  - - This release opens large projects almost twice as quickly on modest laptops.
    - Search results now appear while you type, grouped neatly under their parent folders.
    - We repaired a rare crash that happened whenever two windows shared one document.
    - Exported tables keep their borders and column widths in every supported format.
    - The installer asks for permission before it replaces any custom keyboard shortcuts.
    - Offline changes wait safely in a queue until the network becomes reachable again.
    - Older plugins must declare a minimum version, otherwise they stay disabled at launch.
    - Several menus were shortened after testers struggled to locate common commands.
    - Passwords are stored inside the system vault rather than a plain settings file.
    - A gentle warning appears when free disk space drops under five percent.
    - Screen readers announce progress during long uploads and confirm each finished transfer.
    - Translations into Polish and Korean arrived thanks to patient volunteers.
    - Printing no longer adds an empty sheet behind documents with narrow margins.
    - Administrators can schedule automatic updates outside normal working hours.
    - Deleted drafts linger for thirty days so that mistakes remain easy to reverse.
  - - The morning ferry leaves the harbour at seven and reaches the island within an hour.
    - Bring sturdy boots, because the coastal path turns muddy after even light rain.
    - Our guesthouse serves warm bread and smoked fish on a terrace facing the cliffs.
    - Tickets for the lighthouse museum cost less when they are bought online together.
    - A narrow railway climbs through pine forest toward the abandoned copper mine.
    - Most shops close around noon and reopen once the afternoon heat has faded.
    - Seals often gather near the southern rocks whenever the tide begins falling.
    - The driver accepts coins only, so keep some change inside your jacket pocket.
    - Swimming is safest in the sheltered lagoon behind the wooden chapel.
    - Every Sunday farmers fill the main square with cheese, honey and woven baskets.
    - Phone signal vanishes beyond the second bridge, which makes paper maps useful.
    - We reserved a corner table at the tavern where musicians play after sunset.
    - Heavy luggage can stay with the station porter while everyone explores the ruins.
    - Clear nights offer a wonderful view of meteors from the grassy summit.
    - Rented kayaks must come back to the jetty before the evening bell rings.
  - - Revenue grew steadily through spring although shipping costs climbed faster than expected.
    - Wholesale customers ordered fewer chairs but showed strong interest in outdoor lamps.
    - The warehouse team reduced packing errors by checking each barcode twice.
    - Two suppliers raised their prices, so purchasing has requested competing offers.
    - Refund requests fell sharply once the assembly guide gained clearer drawings.
    - Our smallest branch earned the highest rating in the annual shopper survey.
    - Advertising money will shift from printed catalogues toward short regional videos.
    - Unpaid invoices older than ninety days now trigger a polite automatic reminder.
    - Hiring remains paused until the board approves a revised forecast in November.
    - Solar panels on the factory roof covered nearly half of daytime demand.
    - Export sales suffered briefly when storms closed the container port for a week.
    - The auditors praised our tidy records and suggested only minor improvements.
    - Loyal members spend roughly double the amount that occasional buyers do.
    - Spare fabric from the workshop becomes cushions that sell surprisingly well.
    - Managers should submit their travel budgets using the simpler shared template.
  - - Soft daylight suits the opening scene better than the harsh studio lamps did.
    - The client wants warmer colours and a calmer rhythm throughout the middle section.
    - Keep generous space around the title so that it survives cropping on small phones.
    - Our narrator will record another take once the final wording has been agreed.
    - Distant traffic can still be heard beneath the interview with the young potter.
    - Replace the blurry harbour photograph with something sharper from the autumn archive.
    - Subtitles need a darker backing wherever they cross the snowy landscape.
    - Nobody liked the spinning transition, so a plain dissolve takes its place.
    - The printer requires outlined lettering and three millimetres of extra bleed.
    - Closing credits should thank the village choir and both camera assistants.
    - Try a heavier typeface for prices because thin numerals vanish against patterns.
    - Legal approval for the piano melody usually takes about ten working days.
    - A square version must also exist for posters inside buses and trams.
    - Skin tones drift slightly toward green during the crowded market sequence.
    - Save every rejected sketch in case the committee changes direction again.
  - - Tomato seedlings need a bright windowsill until the last frost has safely passed.
    - Volunteers meet beside the green shed on Saturdays to share tools and advice.
    - Rainwater from the barrels should be used before anyone opens the mains tap.
    - Please keep cooked food out of the compost, since it quickly attracts rats.
    - The beekeeper asks neighbours to avoid spraying while the orchard is flowering.
    - Beans climb happily over bamboo frames and enrich the soil beneath them.
    - Three vacant plots will be offered to families from the waiting list.
    - Children planted a spiral of lavender and thyme around the shallow pond.
    - A thick layer of straw protects strawberries against slugs and summer drought.
    - Membership fees pay for insurance, gravel and repairs to the leaning fence.
    - Surplus vegetables travel to the community kitchen every second Tuesday.
    - Remember to lock both gates whenever you leave after dusk.
    - Pumpkins ripen more evenly when they rest upon an upturned clay tile.
    - Our harvest supper features homemade soup and a contest for the oddest carrot.
    - Wheelbarrows belong under the shelter where their handles stay dry.
