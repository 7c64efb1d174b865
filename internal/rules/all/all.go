// Package all registers every family of rules.
package all
