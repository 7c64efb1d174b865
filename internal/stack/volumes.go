package stack

import "heat-ls/internal/value"

// VolumeSize gives the gigabytes of the volumes that a node makes, and false if it makes none.
func VolumeSize(n *Node) (Range, bool) {
	_, size := Volumes(n)
	return size, size.Max > 0
}

// Volumes counts the volumes that a node makes, and their gigabytes. One that takes its size from its source has at least one.
func Volumes(n *Node) (count, size Range) {
	add := func(gigabytes value.Value) {
		r := RangeOf(gigabytes)
		if gigabytes.Marks()&value.Hidden != 0 { // a sum would give it away
			r = Range{Max: Unbounded}
		}
		count, size = count.Plus(Exactly(1)), size.Plus(Range{max(r.Min, 1), max(r.Max, 1)})
	}
	switch n.Type {
	case "OS::Cinder::Volume":
		add(n.Property("size"))
	case "AWS::EC2::Volume":
		add(n.Property("Size"))
	case "OS::Nova::Server":
		for _, list := range []value.Value{n.Property("block_device_mapping"), n.Property("block_device_mapping_v2")} {
			isOpen := list.IsUnknown()
			for _, device := range list.Items() {
				has := func(key string) bool { return !device.Field(key).Is(value.Null) }
				if !has("volume_id") && (has("image") || has("image_id") || has("snapshot_id")) {
					add(device.Field("volume_size"))
				}
				isOpen = isOpen || device.IsUnknown()
			}
			if isOpen {
				count.Max, size.Max = Unbounded, Unbounded
			}
		}
	}
	return count, size
}
