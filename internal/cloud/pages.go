package cloud

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// maxPages ends a listing that would go on for ever.
const maxPages = 1000

// listAll returns the items under key on every page. Only the first page's refusal can be told from
// its error: a later one says nothing of what the service offers.
func listAll[T any](ctx context.Context, s *service, path, key string) ([]T, error) {
	var all []T
	collection, query, _ := strings.Cut(path, "?")
	asked := map[string]bool{}
	for number := 1; ; number++ {
		asked[query] = true
		items, next, err := readPage[T](ctx, s, strings.TrimSuffix(collection+"?"+query, "?"), key)
		all = append(all, items...)
		switch {
		case err != nil && number > 1:
			return nil, fmt.Errorf("on page %d, %s", number, explain(err).Error())
		case err != nil || next == nil:
			return all, err
		case asked[next.RawQuery]:
			return nil, errors.New("its pages lead in a circle")
		case number == maxPages:
			return nil, fmt.Errorf("it has more than the limit of %d pages", maxPages)
		}
		// The link's host is never asked: it would get the token, and behind a proxy it is often wrong.
		query = next.RawQuery
	}
}

func readPage[T any](ctx context.Context, s *service, path, key string) (items []T, next *url.URL, err error) {
	var page map[string]json.RawMessage
	if err := s.get(ctx, path, &page); err != nil {
		return nil, nil, err
	}
	if json.Unmarshal(page[key], &items) != nil || items == nil {
		return nil, nil, errBadReply
	}
	link, err := nextLink(page)
	if link != "" {
		next, err = url.Parse(link)
	}
	if err != nil {
		return nil, nil, errBadReply
	}
	return items, next, nil
}

// nextLink reads Glance's "next", or the links of the other services, whose key does not always match the items'.
func nextLink(page map[string]json.RawMessage) (link string, err error) {
	if text, ok := page["next"]; ok {
		err = json.Unmarshal(text, &link)
		return link, err
	}
	for key, text := range page {
		if !strings.HasSuffix(key, "_links") {
			continue
		}
		var links []struct{ Rel, Href string }
		if err := json.Unmarshal(text, &links); err != nil {
			return "", err
		}
		for _, l := range links {
			if l.Rel == "next" {
				return l.Href, nil
			}
		}
	}
	return "", nil
}
