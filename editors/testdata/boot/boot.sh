#!/bin/sh
enrol __name__ __password__
