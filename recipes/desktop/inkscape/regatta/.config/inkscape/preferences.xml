<inkscape version="1">
  <group id="options">
    <group id="boot" enabled="0"/>
    <group id="savedialogposition" value="1"/>
  </group>
  <group id="theme" gtkTheme="Adwaita" preferDarkTheme="0" darkTheme="0" iconTheme="hicolor" symbolicIcons="0"/>
</inkscape>
