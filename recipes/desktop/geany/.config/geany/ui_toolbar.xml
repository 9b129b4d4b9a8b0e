<ui>
  <toolbar name='GeanyToolbar'>
    <toolitem action='New'/>
    <toolitem action='Open'/>
    <toolitem action='Save'/>
    <toolitem action='SaveAll'/>
    <toolitem action='Reload'/>
    <toolitem action='Close'/>
    <toolitem action='Print'/>
    <separator/>
    <toolitem action='Undo'/>
    <toolitem action='Redo'/>
    <toolitem action='Cut'/>
    <toolitem action='Copy'/>
    <toolitem action='Paste'/>
    <toolitem action='Delete'/>
    <separator/>
    <toolitem action='UnIndent'/>
    <toolitem action='Indent'/>
    <separator/>
    <toolitem action='NavBack'/>
    <toolitem action='NavFor'/>
    <separator/>
    <toolitem action='Compile'/>
    <toolitem action='Build'/>
    <toolitem action='Run'/>
    <separator/>
    <toolitem action='Color'/>
    <toolitem action='ZoomIn'/>
    <toolitem action='ZoomOut'/>
    <separator/>
    <toolitem action='Replace'/>
    <toolitem action='Preferences'/>
    <separator/>
    <toolitem action='Quit'/>
    <separator/>
  </toolbar>
</ui>
