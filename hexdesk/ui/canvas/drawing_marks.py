"""The outline that shows a free symbol or a free line as selected."""

from PySide6.QtGui import QPainterPath, QTransform

from hexdesk.grid import Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.drawing_boxes import line_reach
from hexdesk.model.drawings import Drawing, FreeSymbol, point_of
from hexdesk.model.line_courses import course_of
from hexdesk.render.core.shapes import polygon, square


@identity_cache(4)
def outline_of(drawing: Drawing, layout: Layout) -> QPainterPath:
    import shapely  # slow to import, so not at start-up

    path = QPainterPath()
    if isinstance(drawing, FreeSymbol):
        path.addRect(square(0, 0, drawing.size))
        return QTransform.fromTranslate(*point_of(layout, drawing)).rotate(drawing.angle).map(path)
    points = course_of(drawing, layout).points
    course = shapely.LineString([*points, points[-1]]).simplify(1)
    for border in shapely.get_rings(course.buffer(0.8 * line_reach(drawing), quad_segs=4)):
        path.addPolygon(polygon(border.coords))
    return path
