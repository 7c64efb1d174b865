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
	var flags cloudFlags
	var output string
	pull := &cobra.Command{
		Use:   "pull",
		Short: "Save your cloud's resource types to a file",
		Long:  "Save your cloud's resource types to a file, for " + settings.FileName + " to name.\n\n" + signInHelp + "\nThe file holds no credential.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return a.pullSchema(cmd.Context(), &flags, output) },
	}
	pull.Flags().StringVarP(&output, "output", "o", "", "write to `FILE` (default: the schema that "+settings.FileName+" names, or "+defaultSchemaFile+")")
	flags.addTo(pull.Flags())
	return pullParent("schema", "Work with the resource types of your own cloud", pull)
}

func (a *app) pullSchema(ctx context.Context, flags *cloudFlags, output string) error {
	s, named, err := settingsHere()
	if err != nil {
		return err
	}
	path := s.absolute(cmp.Or(output, named.Schema.Path, defaultSchemaFile))
	pulled, err := download[*catalog.Cloud]{
		fetch: (*cloud.Connection).Schema, steps: "resource types", kind: "a schema", isKind: catalog.LooksLikeCloud,
		path: path, shownPath: s.relative(path), chosen: output != "",
	}.run(ctx, a, flags)
	if err != nil {
		return err
	}

	_, err = fmt.Fprintf(a.stdout, "Saved %s to %s.\n", summarizeCloud(pulled), visible(s.relative(path)))
	if path != named.Schema.Path {
		a.adviseSetting(s, named, "schema", path)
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
