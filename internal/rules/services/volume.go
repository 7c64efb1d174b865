package services

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

var codeVolume = diag.Define("refused-volume", diag.Error, "Cinder refuses a volume, or Nova a way of attaching one.")

const (
	attachmentType = "OS::Cinder::VolumeAttachment"
	devices        = "block_device_mapping_v2"
)

func init() {
	addRows(serverType,
		row{code: codeVolume, path: devices + ".*.image", refused: truthy, when: func(f field) bool { return f.Beside("volume_size").Is(value.Null) },
			reason: "a volume made from an image needs volume_size"},
		row{code: codeVolume, path: devices + ".*.volume_size", refused: below(1), reason: "a size starts at 1"},
		row{code: codeVolume, path: devices + ".*.disk_bus", refused: oneOf("lame_bus"), reason: "there is no such bus, though Heat allows it"},
		row{code: codeVolume, path: devices + ".*.device_name", refused: like(" "), reason: "it has a space"},
		row{code: codeVolume, path: "block_device_mapping.*.device_name", refused: like(" "), reason: "it has a space"},
		row{code: codeSetting, path: devices + ".*.device_name", refused: oneOf("vda", "/dev/vda"),
			when:   func(f field) bool { return property.Of(f.Node, "image").IsSet() && f.Beside("boot_index").IsSet() },
			reason: "that is the disk of the server's image, unless the image names another root device"},
	)
	addRows(volumeType,
		row{code: codeVolume, path: "name", refused: longerThan(maxLabel), reason: overLabel},
		row{code: codeVolume, path: "description", refused: longerThan(maxLabel), reason: overLabel},
		row{code: codeVolume, path: "metadata.*", refused: longerThan(maxLabel), reason: overLabel},
		row{code: codeVolume, path: "metadata.*", refused: func(v value.Value) bool { return v.Is(value.Number | value.Bool | value.List | value.Map) },
			reason: "a volume's metadata must be text, and Heat does not convert it", advice: "quote it"},
		row{code: codeVolume, path: "metadata.*", refused: anything, when: func(f field) bool { return !isVolumeKey(f.Name) },
			reason: "a metadata key takes only 1 to 255 letters, digits, spaces and -_:./"},
	)
	addRows(attachmentType, row{code: codeVolume, path: "mountpoint", refused: unlike(`^$|^/dev/[a-z]+[0-9]*\n?$`), by: "Nova",
		reason: "it must name a device, such as /dev/vdb"})
}

var isVolumeKey = lazily(`^[a-zA-Z0-9 _:./-]{1,255}\n?$`)

func (c *checker) checkBlockDevices(n *stack.Node) {
	list := property.At(n, devices, "*")
	if len(list) == 0 {
		return
	}
	swaps, known := claims{}, property.Of(n, devices).Listed()
	var indexes []field
	for _, item := range list {
		if swap := item.Key("swap_size"); swap.IsSet() {
			if earlier, ok := swaps.rival(swap); ok {
				c.Refuse(codeVolume, swap, "a server can have one swap disk").With(earlier, "the other")
			}
		}
		if index := item.Key("boot_index"); index.IsUnknown() {
			known = false
		} else if index.Is(value.Int) && index.Float() > 0 {
			indexes = append(indexes, index)
		}
	}
	// Heat itself sees to it that exactly one disk has index 0.
	slices.SortStableFunc(indexes, func(a, b field) int { return cmp.Compare(a.Float(), b.Float()) })
	for i, index := range indexes {
		if known && index.Float() != float64(i+1) {
			c.Refuse(codeVolume, index, "boot indexes must run 0, 1, 2 with no gap or repeat").Advise("give a disk that does not boot -1")
			return
		}
	}
}

func (c *checker) checkVolumes() {
	for _, n := range c.OfType(volumeType) {
		for _, entry := range property.At(n, "metadata", "*") {
			if entry.Is(value.Null) {
				c.Refuse(codeVolume, entry, "it is null, and must be text").Of("the metadata under %q", entry.Name)
			}
		}
		if source := property.Of(n, "source_volid").Target(volumeType); source != nil {
			if size, least := property.Of(n, "size"), property.Of(source, "size"); exceeds(least, size) {
				c.Refuse(codeVolume, size, "its source has %v", least.Value).With(least, "the source's size")
			}
		}
	}
	var uses []field
	for _, n := range c.OfType(serverType) {
		uses = append(append(uses, property.At(n, devices, "*", "volume_id")...), property.At(n, "block_device_mapping", "*", "volume_id")...)
	}
	for _, n := range c.OfType(attachmentType) {
		uses = append(uses, property.Of(n, "volume_id"))
	}
	attached := claims{}
	for _, use := range uses {
		if earlier, ok := attached.rival(use, identity(use)); ok && use.IsSet() && !looksMultiattach(use.Target(volumeType)) {
			c.Refuse(codeSetting, use, "%q attaches it too, which needs a multiattach volume type", earlier.Node.Address).By("Nova").Against(earlier, "the other use")
		}
	}
}

// looksMultiattach takes a volume of the stack, or nil.
func looksMultiattach(volume *stack.Node) bool {
	if volume == nil {
		return false
	}
	kind := volume.Property("volume_type")
	return volume.Has("multiattach") && truthy(volume.Property("multiattach")) || kind.IsUnknown() || strings.Contains(strings.ToLower(kind.Str()), "multi")
}
