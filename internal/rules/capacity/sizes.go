package capacity

import (
	"fmt"

	"heat-ls/internal/diag"
	"heat-ls/internal/inventory"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

var codeSize = diag.Define("image-too-large", diag.Warning, "An image needs more disk or memory than its flavor or volume has.")

func (c *checker) checkSizes(n *stack.Node) {
	switch n.Type {
	case volumeType:
		c.checkVolume(property.Of(n, "image"), property.Of(n, "size"))
	case serverType:
		c.checkFlavor(property.Of(n, "image"), property.Of(n, "flavor"), true)
		for _, name := range property.At(n, "block_device_mapping_v2", "*", "image") {
			if c.checkVolume(name, name.Beside("volume_size")); name.Beside("boot_index").IsUnset() {
				c.checkFlavor(name, property.Of(n, "flavor"), false)
			}
		}
	}
}

func (c *checker) checkVolume(name, size property.Field) {
	if image, ok := one(c.Inventory.FindImage(name.Str())); ok && size.Is(value.Int) && size.IsSet() && size.Float() < float64(image.DiskGiB()) {
		c.Add(codeSize, size, "the image %v needs %d GiB, and the volume has %v, by the inventory %s", name.Value, image.DiskGiB(), size.Value, c.Inventory.Source()).
			With(name, "the image")
	}
}

// checkFlavor takes onDisk for an image that goes on the flavor's own disk.
func (c *checker) checkFlavor(imageName, flavorName property.Field, onDisk bool) {
	image, hasImage := one(c.Inventory.FindImage(imageName.Str()))
	flavor, hasFlavor := one(c.Inventory.Flavors.Find(flavorName.Str()))
	lacks := func(needed, what, has string) {
		c.Add(codeSize, flavorName, "the image %v needs %s of %s, and the flavor %v has %s, by the inventory %s",
			imageName.Value, needed, what, flavorName.Value, has, c.Inventory.Source()).With(imageName, "the image")
	}
	needed := image.DiskGiB()
	if flavor.DiskGiB == 0 { // Nova then makes a disk of the image's size, but Heat still compares min_disk
		needed = image.MinDiskGiB
	}
	switch {
	case !hasImage || !hasFlavor:
	case flavor.MemoryMiB < image.MinMemoryMiB:
		lacks(inventory.Memory(image.MinMemoryMiB), "memory", inventory.Memory(flavor.MemoryMiB))
	case onDisk && flavor.DiskGiB < needed:
		lacks(fmt.Sprintf("%d GiB", needed), "disk", fmt.Sprintf("%d GiB", flavor.DiskGiB))
	}
}
