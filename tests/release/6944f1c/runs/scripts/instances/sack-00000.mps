NAME          milpkit
ROWS
 N  obj
 L  c0
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       -162
    x0        c0        152
    x1        obj       -151
    x1        c0        141
    x2        obj       -186
    x2        c0        176
    x3        obj       -72
    x3        c0        62
    x4        obj       -173
    x4        c0        163
    x5        obj       -121
    x5        c0        111
    x6        obj       -81
    x6        c0        71
    x7        obj       -119
    x7        c0        109
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       c0        492.5
BOUNDS
 BV BND       x0
 BV BND       x1
 BV BND       x2
 BV BND       x3
 BV BND       x4
 BV BND       x5
 BV BND       x6
 BV BND       x7
ENDATA
