NAME          milpkit
OBJSENSE
    MAX
ROWS
 N  obj
 L  c0
 L  c1
 L  c2
 L  c3
 L  c4
 L  c5
 L  c6
 L  c7
 L  c8
 L  c9
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       491
    x0        c0        837
    x0        c1        451
    x0        c2        682
    x0        c3        93
    x0        c4        802
    x0        c5        904
    x0        c6        868
    x0        c7        282
    x0        c8        786
    x0        c9        714
    x1        obj       476
    x1        c0        267
    x1        c1        284
    x1        c2        139
    x1        c3        604
    x1        c4        272
    x1        c5        546
    x1        c6        123
    x1        c7        431
    x1        c8        356
    x1        c9        404
    x2        obj       437
    x2        c0        370
    x2        c1        718
    x2        c2        681
    x2        c3        105
    x2        c4        973
    x2        c5        411
    x2        c6        529
    x2        c7        138
    x2        c8        233
    x2        c9        944
    x3        obj       464
    x3        c0        506
    x3        c1        940
    x3        c2        721
    x3        c3        459
    x3        c4        234
    x3        c5        459
    x3        c6        496
    x3        c7        141
    x3        c8        115
    x3        c9        297
    x4        obj       485
    x4        c0        868
    x4        c1        780
    x4        c2        194
    x4        c3        647
    x4        c4        428
    x4        c5        871
    x4        c6        977
    x4        c7        880
    x4        c8        547
    x4        c9        122
    x5        obj       400
    x5        c0        892
    x5        c1        341
    x5        c2        129
    x5        c3        123
    x5        c4        640
    x5        c5        644
    x5        c6        118
    x5        c7        464
    x5        c8        354
    x5        c9        41
    x6        obj       524
    x6        c0        39
    x6        c1        805
    x6        c2        402
    x6        c3        557
    x6        c4        983
    x6        c5        714
    x6        c6        107
    x6        c7        290
    x6        c8        263
    x6        c9        355
    x7        obj       419
    x7        c0        892
    x7        c1        750
    x7        c2        119
    x7        c3        88
    x7        c4        796
    x7        c5        700
    x7        c6        462
    x7        c7        971
    x7        c8        81
    x7        c9        462
    x8        obj       435
    x8        c0        364
    x8        c1        553
    x8        c2        824
    x8        c3        960
    x8        c4        576
    x8        c5        939
    x8        c6        984
    x8        c7        305
    x8        c8        12
    x8        c9        423
    x9        obj       590
    x9        c0        414
    x9        c1        362
    x9        c2        197
    x9        c3        664
    x9        c4        282
    x9        c5        13
    x9        c6        633
    x9        c7        763
    x9        c8        575
    x9        c9        294
    x10       obj       525
    x10       c0        749
    x10       c1        618
    x10       c2        651
    x10       c3        987
    x10       c4        963
    x10       c5        526
    x10       c6        907
    x10       c7        120
    x10       c8        173
    x10       c9        563
    x11       obj       559
    x11       c0        378
    x11       c1        133
    x11       c2        185
    x11       c3        128
    x11       c4        405
    x11       c5        746
    x11       c6        881
    x11       c7        439
    x11       c8        315
    x11       c9        431
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       c0        1644
    RHS       c1        1683
    RHS       c2        1231
    RHS       c3        1353
    RHS       c4        1838
    RHS       c5        1868
    RHS       c6        1771
    RHS       c7        1306
    RHS       c8        952
    RHS       c9        1262
BOUNDS
 BV BND       x0
 BV BND       x1
 BV BND       x2
 BV BND       x3
 BV BND       x4
 BV BND       x5
 BV BND       x6
 BV BND       x7
 BV BND       x8
 BV BND       x9
 BV BND       x10
 BV BND       x11
ENDATA
