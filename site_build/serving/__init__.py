"""This package serves a site while it is being written. It is never saved for offline use, so no page is stale.

server           answers the browser, and tells open pages when to reload
preview          watches the sources, and knows what to serve for them as they are now
whole_build      runs an ordinary build in a new process after each change
last_build       holds what the last whole build knew of the pages
first_showing    makes one page quickly, to show while the whole build runs
parsed_pages     keeps the pages parsed for that, in full and in outline
showing_process  runs first showings in a process of their own
withdrawing      takes the last good site down if a failed build may have hidden more
network          finds this machine's addresses, for the players' phones
"""
