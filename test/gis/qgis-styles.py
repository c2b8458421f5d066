"""Loads each layer of a GeoPackage in QGIS, and prints how it would be drawn."""
import json, sys
from qgis.core import (QgsApplication, QgsExpressionContextUtils, QgsMapLayerStyle, QgsRasterLayer, QgsRenderContext,
                       QgsVectorLayer)

app = QgsApplication([], False)
app.initQgis()
path, *names = sys.argv[1:]


def features(layer):
    context, renderer = QgsRenderContext(), layer.renderer()
    context.expressionContext().appendScope(QgsExpressionContextUtils.layerScope(layer))
    renderer.startRender(context, layer.fields())
    colours = []
    for feature in layer.getFeatures():
        context.expressionContext().setFeature(feature)
        colours += [symbol.color().name() for symbol in renderer.symbolsForFeature(feature, context)]
    renderer.stopRender(context)
    return {'colours': colours, 'label': layer.labelsEnabled() and layer.labeling().settings().fieldName}


def raster(name):
    # QGIS 3.22 looks for no raster's style in the file, so it is handed the stored one.
    styles = QgsVectorLayer(f'{path}|layername=layer_styles')
    layer = QgsRasterLayer(f'GPKG:{path}:{name}')
    QgsMapLayerStyle(next(row['styleQML'] for row in styles.getFeatures() if row['f_table_name'] == name)).writeToLayer(layer)
    block = layer.renderer().block(1, layer.extent(), layer.width(), layer.height())
    return {'colours': ['#%06x' % (block.color(1, column) & 0xffffff) for column in range(layer.width())]}


def drawn(name):
    layer = QgsVectorLayer(f'{path}|layername={name}')
    return features(layer) if layer.isValid() else raster(name)


print(json.dumps({name: drawn(name) for name in names}))
