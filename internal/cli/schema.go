package cli

import (
	"fmt"

	"heat-ls/internal/catalog"
	"heat-ls/internal/cloud"
	"heat-ls/internal/settings"
)

var schemaPull = pull[*catalog.Cloud]{
	name: "schema", kind: "a schema", steps: "resource types",
	about:   "Work with the resource types of your own cloud",
	short:   "Save your cloud's resource types to a file",
	long:    "Save your cloud's resource types to a file, for " + settings.FileName + " to name.",
	setting: func(f *settings.File) settings.Ref { return f.Schema },
	fetch:   (*cloud.Connection).Schema, isKind: catalog.LooksLikeCloud, describe: describeSchema,
}

func describeSchema(_ *app, pulled *catalog.Cloud) string {
	types := pulled.Catalog("")
	var own, lacking int
	for _, name := range types.TypeNames() {
		if t := types.Type(name); t.Vendor {
			own++
		} else if t.Unavailable {
			lacking++
		}
	}
	return fmt.Sprintf("%d resource types (nearest release %s: %d added, %d lacking)", len(pulled.Types), pulled.Release, own, lacking)
}
