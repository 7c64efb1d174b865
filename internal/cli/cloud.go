package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"heat-ls/internal/cloud"
)

const signInHelp = "It signs in as the openstack client does: with an entry of clouds.yaml, or with the OS_* variables."

// cloudFlags are those of every command that uses the network.
type cloudFlags struct{ options cloud.Options }

func (f *cloudFlags) addTo(flags *pflag.FlagSet) {
	flags.StringVar(&f.options.Cloud, "os-cloud", "", "sign in to the cloud `NAME` of clouds.yaml (default: $OS_CLOUD)")
	flags.StringVar(&f.options.Region, "os-region-name", "", "ask the services of this `REGION` (default: $OS_REGION_NAME, or the cloud's)")
	flags.StringVar(&f.options.Endpoint, "os-endpoint", "", "ask the Heat at `URL`; with no auth_url, do so without Keystone (default: $OS_ENDPOINT)")
	flags.BoolVar(&f.options.Insecure, "insecure", false, "do not verify the servers' certificates")
	f.options.Timeout = time.Minute
	flags.Var((*positiveDuration)(&f.options.Timeout), "timeout", "wait this long for each answer")
}

type positiveDuration time.Duration

func (d *positiveDuration) Type() string   { return "duration" }
func (d *positiveDuration) String() string { return time.Duration(*d).String() }

func (d *positiveDuration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err == nil && parsed <= 0 {
		return errors.New("it must be more than 0")
	}
	*d = positiveDuration(parsed)
	return err
}

// connect signs in. The caller closes the connection.
func (a *app) connect(ctx context.Context, flags *cloudFlags) (*cloud.Connection, error) {
	options := flags.options
	if isTerminal(a.stdin) {
		options.Ask = a.askSecret
	}
	options.Waiting = func(host string, delay time.Duration) { a.note("%s is busy; asking again in %s", host, delay) }
	return cloud.Connect(ctx, options)
}

func (a *app) askSecret(prompt string) (string, error) {
	_, _ = fmt.Fprintf(a.stderr, "%s: ", visible(prompt))
	secret, err := term.ReadPassword(int(a.stdin.(*os.File).Fd()))
	_, _ = fmt.Fprintln(a.stderr)
	return string(secret), err
}
