import type { Box } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Camera } from './camera.ts';
import { ghostLayer, pictureLayers } from './cell-layers.ts';
import type { EdgeMark } from './edge-marks.ts';
import { drawCaption, drawGlyphs } from './glyphs.ts';
import { drawGrid, drawSeam } from './guides.ts';
import type { Look } from './looks/look.ts';
import { drawMissing } from './missing-cells.ts';
import type { Overlay } from './overlay.ts';
import { type Palette, toPixel } from './palette.ts';
import { Raster } from './raster.ts';
import type { ColourLook } from './settings.ts';
import { drawCursor, drawMark, drawOutline } from './shapes.ts';
import type { StateShades } from './state-shades.ts';
import { drawSymbols } from './symbols.ts';

export interface Scene extends StateShades {
  picture: Picture;
  overlay: Overlay;
  marks: readonly EdgeMark[];
  /** Where cells are still on their way. */
  missing: readonly Box[];
  grid: boolean;
  palette: Palette;
  colours: ColourLook;
  look: Look | null;
}

/** Draws a scene on a canvas. Its cost follows the screen, never the universe. */
export class Renderer {
  private readonly context: CanvasRenderingContext2D;
  private readonly bitmap: CanvasRenderingContext2D = opaqueContext(document.createElement('canvas'));
  private readonly raster: Raster;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly camera: Camera,
  ) {
    this.context = opaqueContext(canvas);
    this.raster = new Raster(camera);
  }

  draw(scene: Scene): void {
    const { context, camera } = this;
    const { overlay, palette } = scene;
    const pen = { context, camera, palette };
    sizeCanvas(context.canvas, camera.across.extent, camera.down.extent);
    if (camera.across.framed || camera.down.framed) {
      context.fillStyle = palette.outside;
      context.fillRect(0, 0, camera.across.extent, camera.down.extent);
    }
    this.paintCells(scene);
    this.showRaster();
    scene.icons?.(context, camera, this.raster, scene.picture);
    if (scene.colours === 'symbols') drawSymbols(pen, scene.picture);
    if (scene.grid) drawGrid(pen);
    if (scene.missing.length > 0) drawMissing(pen, scene.missing);
    drawSeam(pen);
    for (const draw of overlay.drawings) draw(context, camera);
    for (const layer of overlay.glyphs) drawGlyphs(pen, layer);
    for (const outline of overlay.outlines) drawOutline(pen, outline);
    for (const caption of overlay.captions) drawCaption(pen, caption);
    for (const cursor of overlay.cursors) drawCursor(pen, cursor);
    for (const mark of scene.marks) drawMark(pen, mark);
  }

  /** The picture may be of another level than the camera: then it is scaled until the right one comes. */
  private paintCells({ picture, overlay, palette, shades, colours, look }: Scene): void {
    const ghosts = overlay.ghosts.map((ghost) => ghostLayer(ghost, shades, palette));
    const plain = pictureLayers(picture, shades, palette, colours);
    this.raster.draw(toPixel(palette.ground), [
      ...(look?.layers(picture, palette, plain) ?? plain),
      ...ghosts,
    ]);
  }

  private showRaster(): void {
    const { context, bitmap, raster } = this;
    const { across, down, pitch, level } = this.camera;
    const { width, height } = raster;
    const image = new ImageData(new Uint8ClampedArray(raster.pixels.buffer), raster.stride);
    const x = across.toPixel(raster.left * 2 ** level);
    const y = down.toPixel(raster.top * 2 ** level);
    if (pitch === 1) {
      context.putImageData(image, x, y, 0, 0, width, height);
      return;
    }
    sizeCanvas(bitmap.canvas, image.width, image.height);
    bitmap.putImageData(image, 0, 0, 0, 0, width, height);
    context.imageSmoothingEnabled = false;
    context.drawImage(bitmap.canvas, 0, 0, width, height, x, y, width * pitch, height * pitch);
  }
}

function opaqueContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d', { alpha: false });
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  return context;
}

/** Setting a size clears a canvas even when the size is the same. */
function sizeCanvas(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
