// Where a container can be hit, as a box in its own space. The box may be too large, but never too small.

import {
  AbstractText,
  Circle,
  type Container,
  Ellipse,
  Graphics,
  Mesh,
  Polygon,
  Rectangle,
  RoundedRectangle,
  TilingSprite,
  Triangle,
  ViewContainer,
} from "pixi.js";

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** `"anywhere"` is for a test that the game wrote, about which nothing can be assumed. */
export type Extent = "nowhere" | "box" | "anywhere";

function span(box: Box, x: number, y: number, width: number, height: number): Extent {
  box.minX = Math.min(x, x + width);
  box.minY = Math.min(y, y + height);
  box.maxX = Math.max(x, x + width);
  box.maxY = Math.max(y, y + height);
  return "box";
}

function around(box: Box, points: readonly number[]): Extent {
  if (points.length < 2) return "nowhere";
  span(box, points[0], points[1], 0, 0);
  for (let index = 2; index + 1 < points.length; index += 2) {
    box.minX = Math.min(box.minX, points[index]);
    box.minY = Math.min(box.minY, points[index + 1]);
    box.maxX = Math.max(box.maxX, points[index]);
    box.maxY = Math.max(box.maxY, points[index + 1]);
  }
  return "box";
}

// Shapes and views are told apart by their tests and not by their classes, since a subclass may replace the test.

function measureHitArea(area: NonNullable<Container["hitArea"]>, box: Box): Extent {
  switch (area.contains) {
    case Rectangle.prototype.contains:
    case RoundedRectangle.prototype.contains: {
      const { x, y, width, height } = area as Rectangle;
      return span(box, x, y, width, height);
    }
    case Circle.prototype.contains: {
      const { x, y, radius } = area as Circle;
      return span(box, x - radius, y - radius, 2 * radius, 2 * radius);
    }
    case Ellipse.prototype.contains: {
      const { x, y, halfWidth, halfHeight } = area as Ellipse;
      return span(box, x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight);
    }
    case Polygon.prototype.contains:
      return around(box, (area as Polygon).points);
    case Triangle.prototype.contains: {
      const { x, y, x2, y2, x3, y3 } = area as Triangle;
      // One with no area contains the whole line through it.
      return (x2 - x) * (y3 - y) === (x3 - x) * (y2 - y) ? "anywhere" : around(box, [x, y, x2, y2, x3, y3]);
    }
    default:
      return "anywhere";
  }
}

export function measure(container: Container, box: Box): Extent {
  if (container.hitArea) return measureHitArea(container.hitArea, box);
  const view = container as ViewContainer;
  switch (view.containsPoint as ViewContainer["containsPoint"] | undefined) {
    case undefined:
      return "nowhere";
    case ViewContainer.prototype.containsPoint:
    case Graphics.prototype.containsPoint:
    case Mesh.prototype.containsPoint:
    case TilingSprite.prototype.containsPoint: {
      const { minX, minY, maxX, maxY } = view.bounds;
      return minX > maxX || minY > maxY ? "nowhere" : span(box, minX, minY, maxX - minX, maxY - minY);
    }
    case AbstractText.prototype.containsPoint: {
      // Text is tested around its anchor, wherever its bounds lie.
      const { bounds, anchor } = view as AbstractText;
      return span(box, -bounds.width * anchor.x, -bounds.height * anchor.y, bounds.width, bounds.height);
    }
    default:
      return "anywhere";
  }
}
