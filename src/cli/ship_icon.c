// Reads a game's icon, and makes it at each size that a system wants.
#include "cli/shipment.h"

#include "cli/cli.h"
#include "platform/file.h"

bool ship_read_icon(Shipment* shipment, Error* error)
{
    const char* path = shipment->request.icon;
    if (!path && !cli_has_file(shipment->source.data, "icon.png"))
        return true;
    if (!path)
        path = ship_format(shipment, error, "%s/icon.png", shipment->source.data);

    Image* icon = &shipment->icon;
    Buffer bytes = {0};
    bool read = path && file_read(path, &bytes, error) &&
                (image_decode(icon, (const uint8_t*)bytes.data, bytes.size, error) ||
                 error_set(error, "the icon \"%s\" cannot be used: %s", path, error->message));
    buffer_free(&bytes);
    return read && (icon->width == icon->height ||
                    error_set(error, "the icon \"%s\" is %u by %u, and must be square", path,
                              icon->width, icon->height));
}

/// How much of the source's pixel `index` lies between `low` and `high`.
static float overlap(uint32_t index, double low, double high)
{
    return (float)(MIN(high, index + 1.0) - MAX(low, (double)index));
}

/// The mean of a square of the source. Colours count by their alpha, so that edges get no fringe.
static void average(const Image* source, double left, double top, double side, float mean[4])
{
    float sum[4] = {0};
    for (uint32_t y = (uint32_t)top; y < top + side && y < source->height; y++) {
        for (uint32_t x = (uint32_t)left; x < left + side && x < source->width; x++) {
            float color[4];
            image_get_pixel(source, x, y, color);
            float weight = color[3] * overlap(x, left, left + side) * overlap(y, top, top + side);
            for (int i = 0; i < 4; i++)
                sum[i] += weight * (i < 3 ? color[i] : 1);
        }
    }
    for (int i = 0; i < 3; i++)
        mean[i] = sum[3] > 0 ? sum[i] / sum[3] : 0;
    mean[3] = sum[3] / (float)(side * side);
}

bool ship_make_icon(const Shipment* shipment, uint32_t side, Buffer* png, Error* error)
{
    Image scaled;
    if (!image_create(&scaled, side, side, IMAGE_RGBA8, error))
        return false;
    double step = (double)shipment->icon.width / side;
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            float color[4];
            average(&shipment->icon, x * step, y * step, step, color);
            image_set_pixel(&scaled, x, y, color);
        }
    }
    bool made = image_encode_png(&scaled, png, error);
    image_free(&scaled);
    return made;
}

bool ship_write_icon(const Shipment* shipment, const Draft* draft, const char* name, uint32_t side,
                     Error* error)
{
    Buffer png = {0};
    bool written = ship_make_icon(shipment, side, &png, error) &&
                   draft_write(draft, name, png.data, png.size, false, error);
    buffer_free(&png);
    return written;
}
