#!/bin/sh
mkdir -p /srv/shop
echo "Served by __NAME__" > /srv/shop/index.html
python3 -m http.server 8080 --directory /srv/shop &
