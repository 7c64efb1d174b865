package stack

import "heat-ls/internal/value"

// VolumeSize gives the gigabytes of the volumes that a node makes, and false if it makes none.
// A volume that takes its size from its source has at least one.
func VolumeSize(n *Node) (Range, bool) {
	size := func(v value.Value) Range {
		r := RangeOf(v)
		if v.Marks()&value.Hidden != 0 { // a sum would give it away
			r = Range{Max: Unbounded}
		}
		return Range{max(r.Min, 1), max(r.Max, 1)}
	}
	switch n.Type {
	case "OS::Cinder::Volume":
		return size(n.Property("size")), true
	case "AWS::EC2::Volume":
		return size(n.Property("Size")), true
	case "OS::Nova::Server":
	default:
		return Range{}, false
	}
	var total Range
	for _, name := range []string{"block_device_mapping", "block_device_mapping_v2"} {
		if n.Property(name).IsUnknown() {
			total.Max = Unbounded
		}
		for _, device := range n.Property(name).Items() {
			has := func(key string) bool { v, _ := device.Get(key); return !v.Is(value.Null) }
			switch written, _ := device.Get("volume_size"); {
			case device.IsUnknown():
				total.Max = Unbounded
			case !has("volume_id") && (has("image") || has("image_id") || has("snapshot_id")):
				total = total.Plus(size(written))
			}
		}
	}
	return total, total.Max > 0
}
