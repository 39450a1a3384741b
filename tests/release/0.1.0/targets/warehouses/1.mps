NAME          milpkit
ROWS
 N  obj
 E  c0
 E  c1
 E  c2
 E  c3
 E  c4
 E  c5
 E  c6
 E  c7
 L  c8
 L  c9
 L  c10
 L  c11
 L  c12
 L  c13
 L  c14
 L  c15
 L  c16
 L  c17
 L  c18
 L  c19
 L  c20
 L  c21
 L  c22
 L  c23
 L  c24
 L  c25
 L  c26
 L  c27
 L  c28
 L  c29
 L  c30
 L  c31
 L  c32
 L  c33
 L  c34
 L  c35
 L  c36
 L  c37
 L  c38
 L  c39
 L  c40
 L  c41
 L  c42
 L  c43
 G  c44
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       652
    x0        c8        -50
    x0        c12       -1
    x0        c13       -1
    x0        c14       -1
    x0        c15       -1
    x0        c16       -1
    x0        c17       -1
    x0        c18       -1
    x0        c19       -1
    x0        c44       50
    x1        obj       737
    x1        c9        -66
    x1        c20       -1
    x1        c21       -1
    x1        c22       -1
    x1        c23       -1
    x1        c24       -1
    x1        c25       -1
    x1        c26       -1
    x1        c27       -1
    x1        c44       66
    x2        obj       1325
    x2        c10       -209
    x2        c28       -1
    x2        c29       -1
    x2        c30       -1
    x2        c31       -1
    x2        c32       -1
    x2        c33       -1
    x2        c34       -1
    x2        c35       -1
    x2        c44       209
    x3        obj       1317
    x3        c11       -217
    x3        c36       -1
    x3        c37       -1
    x3        c38       -1
    x3        c39       -1
    x3        c40       -1
    x3        c41       -1
    x3        c42       -1
    x3        c43       -1
    x3        c44       217
    MARKER    'MARKER'                 'INTEND'
    x4        obj       69
    x4        c0        1
    x4        c8        33
    x4        c12       1
    x5        obj       164
    x5        c1        1
    x5        c8        23
    x5        c13       1
    x6        obj       190
    x6        c2        1
    x6        c8        30
    x6        c14       1
    x7        obj       14
    x7        c3        1
    x7        c8        5
    x7        c15       1
    x8        obj       166
    x8        c4        1
    x8        c8        20
    x8        c16       1
    x9        obj       36
    x9        c5        1
    x9        c8        10
    x9        c17       1
    x10       obj       98
    x10       c6        1
    x10       c8        28
    x10       c18       1
    x11       obj       91
    x11       c7        1
    x11       c8        31
    x11       c19       1
    x12       obj       186
    x12       c0        1
    x12       c9        33
    x12       c20       1
    x13       obj       35
    x13       c1        1
    x13       c9        23
    x13       c21       1
    x14       obj       189
    x14       c2        1
    x14       c9        30
    x14       c22       1
    x15       obj       15
    x15       c3        1
    x15       c9        5
    x15       c23       1
    x16       obj       183
    x16       c4        1
    x16       c9        20
    x16       c24       1
    x17       obj       37
    x17       c5        1
    x17       c9        10
    x17       c25       1
    x18       obj       69
    x18       c6        1
    x18       c9        28
    x18       c26       1
    x19       obj       85
    x19       c7        1
    x19       c9        31
    x19       c27       1
    x20       obj       71
    x20       c0        1
    x20       c10       33
    x20       c28       1
    x21       obj       146
    x21       c1        1
    x21       c10       23
    x21       c29       1
    x22       obj       182
    x22       c2        1
    x22       c10       30
    x22       c30       1
    x23       obj       10
    x23       c3        1
    x23       c10       5
    x23       c31       1
    x24       obj       165
    x24       c4        1
    x24       c10       20
    x24       c32       1
    x25       obj       31
    x25       c5        1
    x25       c10       10
    x25       c33       1
    x26       obj       76
    x26       c6        1
    x26       c10       28
    x26       c34       1
    x27       obj       66
    x27       c7        1
    x27       c10       31
    x27       c35       1
    x28       obj       194
    x28       c0        1
    x28       c11       33
    x28       c36       1
    x29       obj       251
    x29       c1        1
    x29       c11       23
    x29       c37       1
    x30       obj       129
    x30       c2        1
    x30       c11       30
    x30       c38       1
    x31       obj       47
    x31       c3        1
    x31       c11       5
    x31       c39       1
    x32       obj       48
    x32       c4        1
    x32       c11       20
    x32       c40       1
    x33       obj       66
    x33       c5        1
    x33       c11       10
    x33       c41       1
    x34       obj       273
    x34       c6        1
    x34       c11       28
    x34       c42       1
    x35       obj       276
    x35       c7        1
    x35       c11       31
    x35       c43       1
RHS
    RHS       c0        1
    RHS       c1        1
    RHS       c2        1
    RHS       c3        1
    RHS       c4        1
    RHS       c5        1
    RHS       c6        1
    RHS       c7        1
    RHS       c44       180
BOUNDS
 BV BND       x0
 BV BND       x1
 BV BND       x2
 BV BND       x3
 UP BND       x4        1
 UP BND       x5        1
 UP BND       x6        1
 UP BND       x7        1
 UP BND       x8        1
 UP BND       x9        1
 UP BND       x10       1
 UP BND       x11       1
 UP BND       x12       1
 UP BND       x13       1
 UP BND       x14       1
 UP BND       x15       1
 UP BND       x16       1
 UP BND       x17       1
 UP BND       x18       1
 UP BND       x19       1
 UP BND       x20       1
 UP BND       x21       1
 UP BND       x22       1
 UP BND       x23       1
 UP BND       x24       1
 UP BND       x25       1
 UP BND       x26       1
 UP BND       x27       1
 UP BND       x28       1
 UP BND       x29       1
 UP BND       x30       1
 UP BND       x31       1
 UP BND       x32       1
 UP BND       x33       1
 UP BND       x34       1
 UP BND       x35       1
ENDATA
