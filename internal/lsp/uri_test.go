package lsp

import "testing"

func TestURIs(t *testing.T) {
	tests := []struct {
		uri     string
		windows bool
		path    string
		back    string // if it differs from uri
	}{
		{uri: "file:///a/b.yaml", path: "/a/b.yaml"},
		{uri: "file:///my%20stack/100%25%20%23%3F.yaml", path: "/my stack/100% #?.yaml"},
		{uri: "file:///a/%2541.yaml", path: "/a/%41.yaml"},
		{uri: "file:///r%C3%A9seau+1.yaml", path: "/réseau+1.yaml"},
		{uri: "file:///my stack/100%.yaml", path: "/my stack/100%.yaml", back: "file:///my%20stack/100%25.yaml"},
		{uri: "file:/a/./c/../b.yaml", path: "/a/b.yaml", back: "file:///a/b.yaml"},
		{uri: "FILE://localhost/a/", path: "/a", back: "file:///a"},
		{uri: "untitled:Untitled-1", path: "untitled:Untitled-1"},
		{uri: "untitled:Untitled-1", windows: true, path: "untitled:Untitled-1"},
		{uri: "file:///C:/my%20stack/b.yaml", windows: true, path: `C:\my stack\b.yaml`},
		{uri: "file:///c%3A/a/b.yaml", windows: true, path: `C:\a\b.yaml`, back: "file:///C:/a/b.yaml"},
		{uri: "file://c:/a.yaml", windows: true, path: `C:\a.yaml`, back: "file:///C:/a.yaml"},
		{uri: "file:///d%3A/", windows: true, path: `D:\`, back: "file:///D:/"},
		{uri: "file://server/share/a.yaml", windows: true, path: `\\server\share\a.yaml`},
	}
	for _, test := range tests {
		if got := decodeURI(test.uri, test.windows); got != test.path {
			t.Errorf("path of %s = %s, want %s", test.uri, got, test.path)
		}
		if test.back == "" {
			test.back = test.uri
		}
		if got := encodeURI(test.path, test.windows); got != test.back {
			t.Errorf("URI of %s = %s, want %s", test.path, got, test.back)
		}
	}
}
