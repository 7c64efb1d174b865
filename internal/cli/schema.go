package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"heat-ls/internal/catalog"
	"heat-ls/internal/cloud"
	"heat-ls/internal/settings"
)

const defaultSchemaFile = "heat-schema.json"

func (a *app) schemaCommand() *cobra.Command {
	pull := &cobra.Command{
		Short: "Save your cloud's resource types to a file",
		Long:  "Save your cloud's resource types to a file, for " + settings.FileName + " to name.",
	}
	return pullCommand("schema", "Work with the resource types of your own cloud", defaultSchemaFile, pull, a.pullSchema)
}

func (a *app) pullSchema(ctx context.Context, r *pullRequest) error {
	path := r.absolute(cmp.Or(r.output, r.settings.Schema.Path, defaultSchemaFile))
	pulled, err := download[*catalog.Cloud]{
		fetch: (*cloud.Connection).Schema, steps: "resource types", kind: "a schema", isKind: catalog.LooksLikeCloud, path: path,
	}.run(ctx, a, r)
	if err != nil {
		return err
	}

	_, err = fmt.Fprintf(a.stdout, "Saved %s to %s.\n", summarizeCloud(pulled), visible(r.relative(path)))
	if path != r.settings.Schema.Path {
		a.adviseSetting(r, "schema", path)
	}
	return err
}

func summarizeCloud(pulled *catalog.Cloud) string {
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
