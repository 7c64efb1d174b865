package files

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// maxLinks is how many links one path may pass through, as on Linux.
const maxLinks = 40

// ErrNoRepository is wrapped by the error for a folder that Git does not keep.
var ErrNoRepository = errors.New("is not in a Git repository")

// Commit is one commit of the repository that has its work tree at Top.
type Commit struct{ Top, ID string }

// FindCommit looks a revision up in the repository that a folder lies in.
func FindCommit(folder, revision string) (Commit, error) {
	top := RepositoryOf(folder)
	if top == "" {
		return Commit{}, fmt.Errorf("%s %w", folder, ErrNoRepository)
	}
	id, err := gitOutput(top, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if id = strings.TrimSpace(id); err == nil && !strings.HasPrefix(id, "^") {
		return Commit{top, id}, nil
	}
	switch shallow, err := gitOutput(top, "rev-parse", "--is-shallow-repository"); {
	case err != nil:
		return Commit{}, err
	case strings.TrimSpace(shallow) == "true":
		return Commit{}, fmt.Errorf("this clone is shallow, and lacks the revision %q; fetch it, or the whole history with git fetch --unshallow", revision)
	case revision == "HEAD":
		return Commit{}, errors.New("the repository has no commit yet")
	}
	return Commit{}, fmt.Errorf("the repository has no revision %q", revision)
}

// Revision is the disk as it would be with a commit checked out. It changes nothing, and
// runs no filter. So a file that Git ignores or filters is as it is now.
type Revision struct {
	// top is as the user names it, and realTop has no links.
	top, realTop string
	tree         tree
	unversioned  PathSet
}

// Open lists the commit's files. Their text is read when it is needed.
func (c Commit) Open() (*Revision, error) {
	realTop, err := filepath.EvalSymlinks(c.Top)
	if err != nil {
		return nil, err
	}
	r := &Revision{top: c.Top, realTop: realTop, tree: tree{}, unversioned: PathSet{}}
	return r, r.addCommit(realTop, c.ID)
}

func (r *Revision) addCommit(top, id string) error {
	listing, err := gitOutput(top, "ls-tree", "-r", "-z", "--long", "--full-tree", id)
	if err != nil {
		return err
	}
	r.tree.add(top, &treeEntry{mode: fs.ModeDir})
	blobs, hasAttributes := &blobReader{folder: top}, false
	for line := range strings.SplitSeq(listing, "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		fields, path := strings.Fields(facts), filepath.Join(top, name)
		if len(fields) != 4 || !filepath.IsLocal(name) {
			continue
		}
		if fields[1] == "commit" {
			if err := r.addSubmodule(path, fields[2]); err != nil {
				return fmt.Errorf("cannot read the submodule %s: %w", name, err)
			}
			continue
		}
		entry := &treeEntry{read: func(limit int) ([]byte, error) { return blobs.read(fields[2], limit) }}
		if entry.size, _ = strconv.ParseInt(fields[3], 10, 64); fields[0] == "120000" {
			entry.mode = fs.ModeSymlink
		}
		r.tree.add(path, entry)
		hasAttributes = hasAttributes || entry.name == ".gitattributes"
	}
	for _, path := range (Disk{}).Ignored(top) {
		r.unversioned[path] = r.tree[path] == nil
	}
	if hasAttributes {
		filtered, _ := gitPaths(top, "ls-files", "-z", "--", ".", ":(exclude,attr:!filter)", ":(exclude,attr:-filter)")
		maps.Copy(r.unversioned, NewPathSet(filtered...))
	}
	r.restoreLineEnds(top, hasAttributes)
	return nil
}

// addSubmodule leaves one that is not checked out empty, as it is in the work tree.
func (r *Revision) addSubmodule(path, id string) error {
	if _, err := os.Lstat(filepath.Join(path, ".git")); err == nil {
		return r.addCommit(path, id)
	}
	r.tree.add(path, &treeEntry{mode: fs.ModeDir})
	return nil
}

// restoreLineEnds gives a file the CRLF that it has in the work tree, and that Git takes out in a commit.
func (r *Revision) restoreLineEnds(top string, hasAttributes bool) {
	args := []string{"ls-files", "-z", "--eol", "--", "."}
	if mode, _ := gitOutput(top, "config", "--type=bool-or-str", "core.autocrlf"); mode == "" || mode == "false\n" {
		if !hasAttributes {
			return
		}
		args = append(args, ":(exclude,attr:!text !eol)", ":(exclude,attr:-text)")
	}
	listing, _ := gitOutput(top, args...)
	for line := range strings.SplitSeq(listing, "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		if entry := r.tree[filepath.Join(top, name)]; entry != nil && strings.Contains(facts, "i/lf") && strings.Contains(facts, "w/crlf") {
			stored := entry.read
			entry.size *= 2 // room for any number of lines
			entry.read = func(limit int) ([]byte, error) {
				text, err := stored(limit)
				converted := strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(string(text))
				return []byte(converted[:min(limit, len(converted))]), err
			}
		}
	}
}

// Unversioned reports whether a file of the work tree is read as it is now.
func (r *Revision) Unversioned(path string) bool {
	real, source, _ := r.follow(path)
	_, inside := Below(r.realTop, real)
	return inside && source == Disk{}
}

// follow gives a path without links, and the source that has it.
func (r *Revision) follow(path string) (string, Source, error) {
	for range maxLinks {
		rest, inside := Below(r.top, path)
		if !inside {
			if real, err := filepath.EvalSymlinks(path); err == nil {
				path = real
			}
			if rest, inside = Below(r.realTop, path); !inside {
				return path, Disk{}, nil
			}
		}
		path = filepath.Join(r.realTop, rest)
		if r.unversioned.Holds(path) {
			return path, Disk{}, nil
		}
		link := path
		for r.tree[link] == nil {
			link = Parent(link)
		}
		if r.tree[link].mode != fs.ModeSymlink {
			return path, r.tree, nil
		}
		written, err := r.tree[link].read(maxRead)
		if err != nil {
			return path, r.tree, err
		}
		target := string(written)
		if !filepath.IsAbs(target) {
			target = filepath.Join(Parent(link), target)
		}
		path = filepath.Join(target, path[len(link):])
	}
	return path, r.tree, syscall.ELOOP
}

func (r *Revision) Stat(path string) (fs.FileInfo, bool, error) {
	real, source, err := r.follow(path)
	folder, _, _ := r.follow(filepath.Dir(path))
	isLink := real != filepath.Join(folder, filepath.Base(path)) || err != nil
	if err != nil {
		return nil, isLink, err
	}
	info, linkOnDisk, err := source.Stat(real)
	return info, isLink || linkOnDisk, err
}

func (r *Revision) RealPath(path string) (string, error) {
	real, source, err := r.follow(path)
	if err != nil {
		return "", err
	}
	return source.RealPath(real)
}

func (r *Revision) ReadDir(folder string) ([]fs.DirEntry, error) {
	real, source, err := r.follow(folder)
	if err != nil {
		return nil, err
	}
	return source.ReadDir(real)
}

func (r *Revision) ReadStart(path string, buffer []byte) ([]byte, error) {
	real, source, err := r.follow(path)
	if err != nil {
		return nil, err
	}
	return source.ReadStart(real, buffer)
}

// Ignored lists nothing, since a folder's entries are those of the commit.
func (*Revision) Ignored(string) []string { return nil }
