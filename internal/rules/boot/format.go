package boot

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/stack"
	"heat-ls/internal/userdata"
)

var codeFormat = diag.Define("user-data-format", diag.Warning, "A server's user_data_format keeps its user data from running.")

func (t *taker) checkFormat(u *userdata.UserData) {
	if u.Format != userdata.Default {
		return
	}
	var d diag.Diagnostic
	if u.OnlyID {
		d = diag.New(codeFormat, u.Place, "the format %s looks no config up, so the server is sent only an ID", u.Format)
	} else if slices.ContainsFunc(u.WithOptions(), isOnlyForCloudInit) {
		d = diag.New(codeFormat, u.Place, "the format %s starts user data as a program, so cloud-init never reads this", u.Format)
	} else {
		return
	}
	if u.Server.Schema.Properties["user_data_format"] == nil {
		t.Report(u.Server, d.Advising("%s has no other format, so use an OS::Nova::Server", u.Server.Type))
		return
	}
	format := userdata.Raw
	if slices.ContainsFunc(t.readersOf(u.Server), func(n *stack.Node) bool { return slices.Contains(deploymentTypes, n.Type) }) {
		format = userdata.Software
	}
	d = d.Advising("set user_data_format to %s", format)
	if u.Server.Has("user_data_format") {
		d = d.Relating(u.Server.Property("user_data_format").Place(u.Place), "the format is set here")
	} else if !u.Place.Equal(u.Server.Place) {
		d = setting(d, around(u.Place), "user_data_format", string(format))
	}
	if u.Node != u.Server {
		d = d.Relating(u.Node.Place, "the config")
	}
	if u.Text != nil && !u.OnlyID && len(u.Text.Segments) > 0 {
		d = d.Relating(placed(d, u.Text, firstLine(u.Text.String)).Place, "this makes it cloud-init's")
	}
	t.Report(u.Server, d)
}

func isOnlyForCloudInit(c *userdata.Content) bool {
	kind := c.Kind()
	return kind != userdata.Script && kind != userdata.Unknown && kind != userdata.Foreign
}
