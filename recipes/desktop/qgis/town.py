"""QGIS runs this at its start. It maps a made-up town, and lays out the page that SCENE names."""

import os
from pathlib import Path

from qgis import core
from qgis.PyQt.QtCore import QRectF, Qt, QTimer
from qgis.PyQt.QtGui import QFont
from qgis.PyQt.QtWidgets import QAction, QDockWidget, QToolBar
from qgis.utils import iface

USES = {"Homes": "#f2d9b1", "Shops": "#e8998d", "Works": "#b8a9c9", "Civic": "#8fb8de"}
TOWN = core.QgsRectangle(499900, 5599820, 501300, 5600740)
project, window = core.QgsProject.instance(), iface.mainWindow()


def add_layer(name, symbol, **style):
    layer = core.QgsVectorLayer(str(Path.home() / f"{name}.geojson"), name.title())
    layer.renderer().setSymbol(symbol.createSimple(style))
    if "name" in layer.fields().names():
        labels = core.QgsPalLayerSettings()
        labels.fieldName = "name"
        if symbol is core.QgsLineSymbol:
            labels.placement = labels.Line
        layer.setLabeling(core.QgsVectorLayerSimpleLabeling(labels))
        layer.setLabelsEnabled(True)
    return project.addMapLayer(layer)


def add_parcels():
    layer = add_layer("parcels", core.QgsFillSymbol)
    fills = {use: core.QgsFillSymbol.createSimple({"color": each}) for use, each in USES.items()}
    classes = [core.QgsRendererCategory(use, fill, use) for use, fill in fills.items()]
    layer.setRenderer(core.QgsCategorizedSymbolRenderer("use", classes))
    return layer


def show_only(toolbars, panels):
    for bar in window.findChildren(QToolBar, options=Qt.FindDirectChildrenOnly):
        bar.setVisible(bar.objectName() in toolbars.split())
    for dock in window.findChildren(QDockWidget):
        dock.setVisible(dock.objectName() in panels.split())


def zoning():
    show_only(
        "mFileToolBar mMapNavToolBar mAttributesToolBar mSelectionToolBar mLabelToolBar "
        "mLayerToolBar mDataSourceManagerToolBar",
        "Layers Browser",
    )
    iface.setActiveLayer(streets)
    parcels.selectByIds([14, 15])


def editing():
    iface.setActiveLayer(parcels)
    show_only("mFileToolBar mDigitizeToolBar mAdvancedDigitizeToolBar mSnappingToolBar", "Layers")
    parcels.startEditing()
    parcels.beginEditCommand("Floors changed")
    parcels.changeAttributeValue(14, 5, 6)
    parcels.endEditCommand()
    parcels.selectByIds([14, 15])
    window.findChild(QAction, "EnableSnappingAction").trigger()
    styling = window.findChild(QDockWidget, "LayerStyling")
    styling.setMinimumWidth(480)
    styling.show()


def table():
    core.QgsApplication.setUITheme("Night Mapping")
    iface.setActiveLayer(parcels)
    show_only("mMapNavToolBar mLabelToolBar mAnnotationsToolBar", "Layers")
    parcels.startEditing()
    parcels.selectByIds([2, 3])
    iface.showAttributeTable(parcels)


def printing():
    layout = core.QgsPrintLayout(project)
    layout.initializeDefaults()
    layout.setName("Zoning plan")
    project.layoutManager().addLayout(layout)
    plan = core.QgsLayoutItemMap(layout)
    plan.attemptSetSceneRect(QRectF(12, 34, 225, 160))
    plan.zoomToExtent(TOWN)
    plan.setFrameEnabled(True)
    title = core.QgsLayoutItemLabel(layout)
    title.setText("Wendmouth zoning plan")
    title.setFont(QFont("DejaVu Sans", 28))
    title.attemptSetSceneRect(QRectF(12, 12, 200, 16))
    legend = core.QgsLayoutItemLegend(layout)
    legend.attemptSetSceneRect(QRectF(244, 34, 42, 80))
    for item in (plan, title, legend):
        layout.addLayoutItem(item)
    designer = iface.openLayoutDesigner(layout)
    layout.setSelectedItem(plan)
    designer.showItemOptions(plan)
    window.hide()


def finish():
    iface.mapCanvas().setExtent(TOWN)
    iface.mapCanvas().refresh()
    iface.messageBar().clearWidgets()
    scenes = {"zoning": zoning, "editing": editing, "table": table, "printing": printing}
    scenes[os.environ["SCENE"]]()
    project.write(str(Path.home() / "Wendmouth.qgs"))


add_layer("river", core.QgsFillSymbol, color="#a6cee3", outline_style="no")
add_layer("parks", core.QgsFillSymbol, color="#b2df8a", outline_color="#5a9440")
parcels = add_parcels()
streets = add_layer("streets", core.QgsLineSymbol, color="#c4c4c4", width="2")
add_layer("stops", core.QgsMarkerSymbol, color="#d7301f", size="3.5")
project.setCrs(parcels.crs())
QTimer.singleShot(0, finish)
