#!/bin/sh
echo __name__
