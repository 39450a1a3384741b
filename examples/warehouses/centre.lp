\* warehouses *\
Minimize
OBJ: 2060 rent_site0 + 1632 rent_site1 + 1548 rent_site2 + 1756 rent_site3
 + 1504 rent_site4 + 1704 rent_site5 + 2180 rent_site6 + 1664 rent_site7
 + 1400 rent_site8 + 1428 rent_site9 + 268 supply_site0_shop0
 + 359 supply_site0_shop1 + 154 supply_site0_shop10 + 356 supply_site0_shop11
 + 263 supply_site0_shop12 + 919 supply_site0_shop13 + 357 supply_site0_shop14
 + 96 supply_site0_shop15 + 256 supply_site0_shop16 + 642 supply_site0_shop17
 + 170 supply_site0_shop18 + 235 supply_site0_shop19 + 599 supply_site0_shop2
 + 789 supply_site0_shop20 + 482 supply_site0_shop21 + 722 supply_site0_shop22
 + 284 supply_site0_shop23 + 1001 supply_site0_shop24 + 334 supply_site0_shop3
 + 231 supply_site0_shop4 + 278 supply_site0_shop5 + 285 supply_site0_shop6
 + 122 supply_site0_shop7 + 712 supply_site0_shop8 + 1320 supply_site0_shop9
 + 245 supply_site1_shop0 + 293 supply_site1_shop1 + 93 supply_site1_shop10
 + 230 supply_site1_shop11 + 436 supply_site1_shop12 + 673 supply_site1_shop13
 + 423 supply_site1_shop14 + 92 supply_site1_shop15 + 131 supply_site1_shop16
 + 506 supply_site1_shop17 + 32 supply_site1_shop18 + 143 supply_site1_shop19
 + 452 supply_site1_shop2 + 702 supply_site1_shop20 + 427 supply_site1_shop21
 + 550 supply_site1_shop22 + 497 supply_site1_shop23 + 763 supply_site1_shop24
 + 254 supply_site1_shop3 + 93 supply_site1_shop4 + 104 supply_site1_shop5
 + 237 supply_site1_shop6 + 65 supply_site1_shop7 + 560 supply_site1_shop8
 + 1087 supply_site1_shop9 + 214 supply_site2_shop0 + 373 supply_site2_shop1
 + 199 supply_site2_shop10 + 448 supply_site2_shop11 + 196 supply_site2_shop12
 + 1246 supply_site2_shop13 + 136 supply_site2_shop14 + 76 supply_site2_shop15
 + 366 supply_site2_shop16 + 790 supply_site2_shop17 + 334 supply_site2_shop18
 + 326 supply_site2_shop19 + 781 supply_site2_shop2 + 654 supply_site2_shop20
 + 421 supply_site2_shop21 + 930 supply_site2_shop22 + 169 supply_site2_shop23
 + 1134 supply_site2_shop24 + 358 supply_site2_shop3 + 390 supply_site2_shop4
 + 535 supply_site2_shop5 + 304 supply_site2_shop6 + 175 supply_site2_shop7
 + 816 supply_site2_shop8 + 1407 supply_site2_shop9 + 464 supply_site3_shop0
 + 97 supply_site3_shop1 + 218 supply_site3_shop10 + 339 supply_site3_shop11
 + 1412 supply_site3_shop12 + 820 supply_site3_shop13
 + 791 supply_site3_shop14 + 218 supply_site3_shop15 + 487 supply_site3_shop16
 + 345 supply_site3_shop17 + 579 supply_site3_shop18 + 257 supply_site3_shop19
 + 444 supply_site3_shop2 + 997 supply_site3_shop20 + 947 supply_site3_shop21
 + 504 supply_site3_shop22 + 1378 supply_site3_shop23
 + 312 supply_site3_shop24 + 204 supply_site3_shop3 + 491 supply_site3_shop4
 + 760 supply_site3_shop5 + 15 supply_site3_shop6 + 179 supply_site3_shop7
 + 146 supply_site3_shop8 + 77 supply_site3_shop9 + 397 supply_site4_shop0
 + 216 supply_site4_shop1 + 129 supply_site4_shop10 + 182 supply_site4_shop11
 + 1037 supply_site4_shop12 + 204 supply_site4_shop13
 + 691 supply_site4_shop14 + 174 supply_site4_shop15 + 274 supply_site4_shop16
 + 196 supply_site4_shop17 + 317 supply_site4_shop18 + 78 supply_site4_shop19
 + 136 supply_site4_shop2 + 953 supply_site4_shop20 + 762 supply_site4_shop21
 + 174 supply_site4_shop22 + 1034 supply_site4_shop23
 + 417 supply_site4_shop24 + 214 supply_site4_shop3 + 219 supply_site4_shop4
 + 356 supply_site4_shop5 + 152 supply_site4_shop6 + 81 supply_site4_shop7
 + 263 supply_site4_shop8 + 702 supply_site4_shop9 + 244 supply_site5_shop0
 + 220 supply_site5_shop1 + 43 supply_site5_shop10 + 101 supply_site5_shop11
 + 643 supply_site5_shop12 + 504 supply_site5_shop13 + 489 supply_site5_shop14
 + 102 supply_site5_shop15 + 71 supply_site5_shop16 + 390 supply_site5_shop17
 + 120 supply_site5_shop18 + 55 supply_site5_shop19 + 340 supply_site5_shop2
 + 641 supply_site5_shop20 + 438 supply_site5_shop21 + 417 supply_site5_shop22
 + 700 supply_site5_shop23 + 511 supply_site5_shop24 + 172 supply_site5_shop3
 + 61 supply_site5_shop4 + 164 supply_site5_shop5 + 184 supply_site5_shop6
 + 7 supply_site5_shop7 + 404 supply_site5_shop8 + 833 supply_site5_shop9
 + 280 supply_site6_shop0 + 382 supply_site6_shop1 + 177 supply_site6_shop10
 + 402 supply_site6_shop11 + 228 supply_site6_shop12
 + 1020 supply_site6_shop13 + 332 supply_site6_shop14
 + 101 supply_site6_shop15 + 304 supply_site6_shop16 + 694 supply_site6_shop17
 + 224 supply_site6_shop18 + 270 supply_site6_shop19 + 658 supply_site6_shop2
 + 823 supply_site6_shop20 + 514 supply_site6_shop21 + 790 supply_site6_shop22
 + 203 supply_site6_shop23 + 1086 supply_site6_shop24 + 362 supply_site6_shop3
 + 283 supply_site6_shop4 + 352 supply_site6_shop5 + 302 supply_site6_shop6
 + 143 supply_site6_shop7 + 767 supply_site6_shop8 + 1401 supply_site6_shop9
 + 166 supply_site7_shop0 + 265 supply_site7_shop1 + 203 supply_site7_shop10
 + 426 supply_site7_shop11 + 715 supply_site7_shop12
 + 1335 supply_site7_shop13 + 236 supply_site7_shop14 + 89 supply_site7_shop15
 + 420 supply_site7_shop16 + 775 supply_site7_shop17 + 470 supply_site7_shop18
 + 344 supply_site7_shop19 + 809 supply_site7_shop2 + 329 supply_site7_shop20
 + 410 supply_site7_shop21 + 954 supply_site7_shop22 + 721 supply_site7_shop23
 + 936 supply_site7_shop24 + 269 supply_site7_shop3 + 486 supply_site7_shop4
 + 721 supply_site7_shop5 + 238 supply_site7_shop6 + 192 supply_site7_shop7
 + 704 supply_site7_shop8 + 1085 supply_site7_shop9 + 400 supply_site8_shop0
 + 52 supply_site8_shop1 + 186 supply_site8_shop10 + 286 supply_site8_shop11
 + 1277 supply_site8_shop12 + 810 supply_site8_shop13
 + 713 supply_site8_shop14 + 191 supply_site8_shop15 + 426 supply_site8_shop16
 + 370 supply_site8_shop17 + 521 supply_site8_shop18 + 230 supply_site8_shop19
 + 449 supply_site8_shop2 + 840 supply_site8_shop20 + 818 supply_site8_shop21
 + 515 supply_site8_shop22 + 1262 supply_site8_shop23
 + 227 supply_site8_shop24 + 152 supply_site8_shop3 + 445 supply_site8_shop4
 + 697 supply_site8_shop5 + 37 supply_site8_shop6 + 158 supply_site8_shop7
 + 168 supply_site8_shop8 + 97 supply_site8_shop9 + 427 supply_site9_shop0
 + 228 supply_site9_shop1 + 147 supply_site9_shop10 + 215 supply_site9_shop11
 + 1100 supply_site9_shop12 + 160 supply_site9_shop13
 + 727 supply_site9_shop14 + 187 supply_site9_shop15 + 310 supply_site9_shop16
 + 165 supply_site9_shop17 + 349 supply_site9_shop18 + 101 supply_site9_shop19
 + 99 supply_site9_shop2 + 1023 supply_site9_shop20 + 823 supply_site9_shop21
 + 130 supply_site9_shop22 + 1087 supply_site9_shop23
 + 451 supply_site9_shop24 + 235 supply_site9_shop3 + 248 supply_site9_shop4
 + 391 supply_site9_shop5 + 154 supply_site9_shop6 + 95 supply_site9_shop7
 + 264 supply_site9_shop8 + 719 supply_site9_shop9
Subject To
rented_site0_shop0: - rent_site0 + supply_site0_shop0 <= 0
rented_site0_shop1: - rent_site0 + supply_site0_shop1 <= 0
rented_site0_shop10: - rent_site0 + supply_site0_shop10 <= 0
rented_site0_shop11: - rent_site0 + supply_site0_shop11 <= 0
rented_site0_shop12: - rent_site0 + supply_site0_shop12 <= 0
rented_site0_shop13: - rent_site0 + supply_site0_shop13 <= 0
rented_site0_shop14: - rent_site0 + supply_site0_shop14 <= 0
rented_site0_shop15: - rent_site0 + supply_site0_shop15 <= 0
rented_site0_shop16: - rent_site0 + supply_site0_shop16 <= 0
rented_site0_shop17: - rent_site0 + supply_site0_shop17 <= 0
rented_site0_shop18: - rent_site0 + supply_site0_shop18 <= 0
rented_site0_shop19: - rent_site0 + supply_site0_shop19 <= 0
rented_site0_shop2: - rent_site0 + supply_site0_shop2 <= 0
rented_site0_shop20: - rent_site0 + supply_site0_shop20 <= 0
rented_site0_shop21: - rent_site0 + supply_site0_shop21 <= 0
rented_site0_shop22: - rent_site0 + supply_site0_shop22 <= 0
rented_site0_shop23: - rent_site0 + supply_site0_shop23 <= 0
rented_site0_shop24: - rent_site0 + supply_site0_shop24 <= 0
rented_site0_shop3: - rent_site0 + supply_site0_shop3 <= 0
rented_site0_shop4: - rent_site0 + supply_site0_shop4 <= 0
rented_site0_shop5: - rent_site0 + supply_site0_shop5 <= 0
rented_site0_shop6: - rent_site0 + supply_site0_shop6 <= 0
rented_site0_shop7: - rent_site0 + supply_site0_shop7 <= 0
rented_site0_shop8: - rent_site0 + supply_site0_shop8 <= 0
rented_site0_shop9: - rent_site0 + supply_site0_shop9 <= 0
rented_site1_shop0: - rent_site1 + supply_site1_shop0 <= 0
rented_site1_shop1: - rent_site1 + supply_site1_shop1 <= 0
rented_site1_shop10: - rent_site1 + supply_site1_shop10 <= 0
rented_site1_shop11: - rent_site1 + supply_site1_shop11 <= 0
rented_site1_shop12: - rent_site1 + supply_site1_shop12 <= 0
rented_site1_shop13: - rent_site1 + supply_site1_shop13 <= 0
rented_site1_shop14: - rent_site1 + supply_site1_shop14 <= 0
rented_site1_shop15: - rent_site1 + supply_site1_shop15 <= 0
rented_site1_shop16: - rent_site1 + supply_site1_shop16 <= 0
rented_site1_shop17: - rent_site1 + supply_site1_shop17 <= 0
rented_site1_shop18: - rent_site1 + supply_site1_shop18 <= 0
rented_site1_shop19: - rent_site1 + supply_site1_shop19 <= 0
rented_site1_shop2: - rent_site1 + supply_site1_shop2 <= 0
rented_site1_shop20: - rent_site1 + supply_site1_shop20 <= 0
rented_site1_shop21: - rent_site1 + supply_site1_shop21 <= 0
rented_site1_shop22: - rent_site1 + supply_site1_shop22 <= 0
rented_site1_shop23: - rent_site1 + supply_site1_shop23 <= 0
rented_site1_shop24: - rent_site1 + supply_site1_shop24 <= 0
rented_site1_shop3: - rent_site1 + supply_site1_shop3 <= 0
rented_site1_shop4: - rent_site1 + supply_site1_shop4 <= 0
rented_site1_shop5: - rent_site1 + supply_site1_shop5 <= 0
rented_site1_shop6: - rent_site1 + supply_site1_shop6 <= 0
rented_site1_shop7: - rent_site1 + supply_site1_shop7 <= 0
rented_site1_shop8: - rent_site1 + supply_site1_shop8 <= 0
rented_site1_shop9: - rent_site1 + supply_site1_shop9 <= 0
rented_site2_shop0: - rent_site2 + supply_site2_shop0 <= 0
rented_site2_shop1: - rent_site2 + supply_site2_shop1 <= 0
rented_site2_shop10: - rent_site2 + supply_site2_shop10 <= 0
rented_site2_shop11: - rent_site2 + supply_site2_shop11 <= 0
rented_site2_shop12: - rent_site2 + supply_site2_shop12 <= 0
rented_site2_shop13: - rent_site2 + supply_site2_shop13 <= 0
rented_site2_shop14: - rent_site2 + supply_site2_shop14 <= 0
rented_site2_shop15: - rent_site2 + supply_site2_shop15 <= 0
rented_site2_shop16: - rent_site2 + supply_site2_shop16 <= 0
rented_site2_shop17: - rent_site2 + supply_site2_shop17 <= 0
rented_site2_shop18: - rent_site2 + supply_site2_shop18 <= 0
rented_site2_shop19: - rent_site2 + supply_site2_shop19 <= 0
rented_site2_shop2: - rent_site2 + supply_site2_shop2 <= 0
rented_site2_shop20: - rent_site2 + supply_site2_shop20 <= 0
rented_site2_shop21: - rent_site2 + supply_site2_shop21 <= 0
rented_site2_shop22: - rent_site2 + supply_site2_shop22 <= 0
rented_site2_shop23: - rent_site2 + supply_site2_shop23 <= 0
rented_site2_shop24: - rent_site2 + supply_site2_shop24 <= 0
rented_site2_shop3: - rent_site2 + supply_site2_shop3 <= 0
rented_site2_shop4: - rent_site2 + supply_site2_shop4 <= 0
rented_site2_shop5: - rent_site2 + supply_site2_shop5 <= 0
rented_site2_shop6: - rent_site2 + supply_site2_shop6 <= 0
rented_site2_shop7: - rent_site2 + supply_site2_shop7 <= 0
rented_site2_shop8: - rent_site2 + supply_site2_shop8 <= 0
rented_site2_shop9: - rent_site2 + supply_site2_shop9 <= 0
rented_site3_shop0: - rent_site3 + supply_site3_shop0 <= 0
rented_site3_shop1: - rent_site3 + supply_site3_shop1 <= 0
rented_site3_shop10: - rent_site3 + supply_site3_shop10 <= 0
rented_site3_shop11: - rent_site3 + supply_site3_shop11 <= 0
rented_site3_shop12: - rent_site3 + supply_site3_shop12 <= 0
rented_site3_shop13: - rent_site3 + supply_site3_shop13 <= 0
rented_site3_shop14: - rent_site3 + supply_site3_shop14 <= 0
rented_site3_shop15: - rent_site3 + supply_site3_shop15 <= 0
rented_site3_shop16: - rent_site3 + supply_site3_shop16 <= 0
rented_site3_shop17: - rent_site3 + supply_site3_shop17 <= 0
rented_site3_shop18: - rent_site3 + supply_site3_shop18 <= 0
rented_site3_shop19: - rent_site3 + supply_site3_shop19 <= 0
rented_site3_shop2: - rent_site3 + supply_site3_shop2 <= 0
rented_site3_shop20: - rent_site3 + supply_site3_shop20 <= 0
rented_site3_shop21: - rent_site3 + supply_site3_shop21 <= 0
rented_site3_shop22: - rent_site3 + supply_site3_shop22 <= 0
rented_site3_shop23: - rent_site3 + supply_site3_shop23 <= 0
rented_site3_shop24: - rent_site3 + supply_site3_shop24 <= 0
rented_site3_shop3: - rent_site3 + supply_site3_shop3 <= 0
rented_site3_shop4: - rent_site3 + supply_site3_shop4 <= 0
rented_site3_shop5: - rent_site3 + supply_site3_shop5 <= 0
rented_site3_shop6: - rent_site3 + supply_site3_shop6 <= 0
rented_site3_shop7: - rent_site3 + supply_site3_shop7 <= 0
rented_site3_shop8: - rent_site3 + supply_site3_shop8 <= 0
rented_site3_shop9: - rent_site3 + supply_site3_shop9 <= 0
rented_site4_shop0: - rent_site4 + supply_site4_shop0 <= 0
rented_site4_shop1: - rent_site4 + supply_site4_shop1 <= 0
rented_site4_shop10: - rent_site4 + supply_site4_shop10 <= 0
rented_site4_shop11: - rent_site4 + supply_site4_shop11 <= 0
rented_site4_shop12: - rent_site4 + supply_site4_shop12 <= 0
rented_site4_shop13: - rent_site4 + supply_site4_shop13 <= 0
rented_site4_shop14: - rent_site4 + supply_site4_shop14 <= 0
rented_site4_shop15: - rent_site4 + supply_site4_shop15 <= 0
rented_site4_shop16: - rent_site4 + supply_site4_shop16 <= 0
rented_site4_shop17: - rent_site4 + supply_site4_shop17 <= 0
rented_site4_shop18: - rent_site4 + supply_site4_shop18 <= 0
rented_site4_shop19: - rent_site4 + supply_site4_shop19 <= 0
rented_site4_shop2: - rent_site4 + supply_site4_shop2 <= 0
rented_site4_shop20: - rent_site4 + supply_site4_shop20 <= 0
rented_site4_shop21: - rent_site4 + supply_site4_shop21 <= 0
rented_site4_shop22: - rent_site4 + supply_site4_shop22 <= 0
rented_site4_shop23: - rent_site4 + supply_site4_shop23 <= 0
rented_site4_shop24: - rent_site4 + supply_site4_shop24 <= 0
rented_site4_shop3: - rent_site4 + supply_site4_shop3 <= 0
rented_site4_shop4: - rent_site4 + supply_site4_shop4 <= 0
rented_site4_shop5: - rent_site4 + supply_site4_shop5 <= 0
rented_site4_shop6: - rent_site4 + supply_site4_shop6 <= 0
rented_site4_shop7: - rent_site4 + supply_site4_shop7 <= 0
rented_site4_shop8: - rent_site4 + supply_site4_shop8 <= 0
rented_site4_shop9: - rent_site4 + supply_site4_shop9 <= 0
rented_site5_shop0: - rent_site5 + supply_site5_shop0 <= 0
rented_site5_shop1: - rent_site5 + supply_site5_shop1 <= 0
rented_site5_shop10: - rent_site5 + supply_site5_shop10 <= 0
rented_site5_shop11: - rent_site5 + supply_site5_shop11 <= 0
rented_site5_shop12: - rent_site5 + supply_site5_shop12 <= 0
rented_site5_shop13: - rent_site5 + supply_site5_shop13 <= 0
rented_site5_shop14: - rent_site5 + supply_site5_shop14 <= 0
rented_site5_shop15: - rent_site5 + supply_site5_shop15 <= 0
rented_site5_shop16: - rent_site5 + supply_site5_shop16 <= 0
rented_site5_shop17: - rent_site5 + supply_site5_shop17 <= 0
rented_site5_shop18: - rent_site5 + supply_site5_shop18 <= 0
rented_site5_shop19: - rent_site5 + supply_site5_shop19 <= 0
rented_site5_shop2: - rent_site5 + supply_site5_shop2 <= 0
rented_site5_shop20: - rent_site5 + supply_site5_shop20 <= 0
rented_site5_shop21: - rent_site5 + supply_site5_shop21 <= 0
rented_site5_shop22: - rent_site5 + supply_site5_shop22 <= 0
rented_site5_shop23: - rent_site5 + supply_site5_shop23 <= 0
rented_site5_shop24: - rent_site5 + supply_site5_shop24 <= 0
rented_site5_shop3: - rent_site5 + supply_site5_shop3 <= 0
rented_site5_shop4: - rent_site5 + supply_site5_shop4 <= 0
rented_site5_shop5: - rent_site5 + supply_site5_shop5 <= 0
rented_site5_shop6: - rent_site5 + supply_site5_shop6 <= 0
rented_site5_shop7: - rent_site5 + supply_site5_shop7 <= 0
rented_site5_shop8: - rent_site5 + supply_site5_shop8 <= 0
rented_site5_shop9: - rent_site5 + supply_site5_shop9 <= 0
rented_site6_shop0: - rent_site6 + supply_site6_shop0 <= 0
rented_site6_shop1: - rent_site6 + supply_site6_shop1 <= 0
rented_site6_shop10: - rent_site6 + supply_site6_shop10 <= 0
rented_site6_shop11: - rent_site6 + supply_site6_shop11 <= 0
rented_site6_shop12: - rent_site6 + supply_site6_shop12 <= 0
rented_site6_shop13: - rent_site6 + supply_site6_shop13 <= 0
rented_site6_shop14: - rent_site6 + supply_site6_shop14 <= 0
rented_site6_shop15: - rent_site6 + supply_site6_shop15 <= 0
rented_site6_shop16: - rent_site6 + supply_site6_shop16 <= 0
rented_site6_shop17: - rent_site6 + supply_site6_shop17 <= 0
rented_site6_shop18: - rent_site6 + supply_site6_shop18 <= 0
rented_site6_shop19: - rent_site6 + supply_site6_shop19 <= 0
rented_site6_shop2: - rent_site6 + supply_site6_shop2 <= 0
rented_site6_shop20: - rent_site6 + supply_site6_shop20 <= 0
rented_site6_shop21: - rent_site6 + supply_site6_shop21 <= 0
rented_site6_shop22: - rent_site6 + supply_site6_shop22 <= 0
rented_site6_shop23: - rent_site6 + supply_site6_shop23 <= 0
rented_site6_shop24: - rent_site6 + supply_site6_shop24 <= 0
rented_site6_shop3: - rent_site6 + supply_site6_shop3 <= 0
rented_site6_shop4: - rent_site6 + supply_site6_shop4 <= 0
rented_site6_shop5: - rent_site6 + supply_site6_shop5 <= 0
rented_site6_shop6: - rent_site6 + supply_site6_shop6 <= 0
rented_site6_shop7: - rent_site6 + supply_site6_shop7 <= 0
rented_site6_shop8: - rent_site6 + supply_site6_shop8 <= 0
rented_site6_shop9: - rent_site6 + supply_site6_shop9 <= 0
rented_site7_shop0: - rent_site7 + supply_site7_shop0 <= 0
rented_site7_shop1: - rent_site7 + supply_site7_shop1 <= 0
rented_site7_shop10: - rent_site7 + supply_site7_shop10 <= 0
rented_site7_shop11: - rent_site7 + supply_site7_shop11 <= 0
rented_site7_shop12: - rent_site7 + supply_site7_shop12 <= 0
rented_site7_shop13: - rent_site7 + supply_site7_shop13 <= 0
rented_site7_shop14: - rent_site7 + supply_site7_shop14 <= 0
rented_site7_shop15: - rent_site7 + supply_site7_shop15 <= 0
rented_site7_shop16: - rent_site7 + supply_site7_shop16 <= 0
rented_site7_shop17: - rent_site7 + supply_site7_shop17 <= 0
rented_site7_shop18: - rent_site7 + supply_site7_shop18 <= 0
rented_site7_shop19: - rent_site7 + supply_site7_shop19 <= 0
rented_site7_shop2: - rent_site7 + supply_site7_shop2 <= 0
rented_site7_shop20: - rent_site7 + supply_site7_shop20 <= 0
rented_site7_shop21: - rent_site7 + supply_site7_shop21 <= 0
rented_site7_shop22: - rent_site7 + supply_site7_shop22 <= 0
rented_site7_shop23: - rent_site7 + supply_site7_shop23 <= 0
rented_site7_shop24: - rent_site7 + supply_site7_shop24 <= 0
rented_site7_shop3: - rent_site7 + supply_site7_shop3 <= 0
rented_site7_shop4: - rent_site7 + supply_site7_shop4 <= 0
rented_site7_shop5: - rent_site7 + supply_site7_shop5 <= 0
rented_site7_shop6: - rent_site7 + supply_site7_shop6 <= 0
rented_site7_shop7: - rent_site7 + supply_site7_shop7 <= 0
rented_site7_shop8: - rent_site7 + supply_site7_shop8 <= 0
rented_site7_shop9: - rent_site7 + supply_site7_shop9 <= 0
rented_site8_shop0: - rent_site8 + supply_site8_shop0 <= 0
rented_site8_shop1: - rent_site8 + supply_site8_shop1 <= 0
rented_site8_shop10: - rent_site8 + supply_site8_shop10 <= 0
rented_site8_shop11: - rent_site8 + supply_site8_shop11 <= 0
rented_site8_shop12: - rent_site8 + supply_site8_shop12 <= 0
rented_site8_shop13: - rent_site8 + supply_site8_shop13 <= 0
rented_site8_shop14: - rent_site8 + supply_site8_shop14 <= 0
rented_site8_shop15: - rent_site8 + supply_site8_shop15 <= 0
rented_site8_shop16: - rent_site8 + supply_site8_shop16 <= 0
rented_site8_shop17: - rent_site8 + supply_site8_shop17 <= 0
rented_site8_shop18: - rent_site8 + supply_site8_shop18 <= 0
rented_site8_shop19: - rent_site8 + supply_site8_shop19 <= 0
rented_site8_shop2: - rent_site8 + supply_site8_shop2 <= 0
rented_site8_shop20: - rent_site8 + supply_site8_shop20 <= 0
rented_site8_shop21: - rent_site8 + supply_site8_shop21 <= 0
rented_site8_shop22: - rent_site8 + supply_site8_shop22 <= 0
rented_site8_shop23: - rent_site8 + supply_site8_shop23 <= 0
rented_site8_shop24: - rent_site8 + supply_site8_shop24 <= 0
rented_site8_shop3: - rent_site8 + supply_site8_shop3 <= 0
rented_site8_shop4: - rent_site8 + supply_site8_shop4 <= 0
rented_site8_shop5: - rent_site8 + supply_site8_shop5 <= 0
rented_site8_shop6: - rent_site8 + supply_site8_shop6 <= 0
rented_site8_shop7: - rent_site8 + supply_site8_shop7 <= 0
rented_site8_shop8: - rent_site8 + supply_site8_shop8 <= 0
rented_site8_shop9: - rent_site8 + supply_site8_shop9 <= 0
rented_site9_shop0: - rent_site9 + supply_site9_shop0 <= 0
rented_site9_shop1: - rent_site9 + supply_site9_shop1 <= 0
rented_site9_shop10: - rent_site9 + supply_site9_shop10 <= 0
rented_site9_shop11: - rent_site9 + supply_site9_shop11 <= 0
rented_site9_shop12: - rent_site9 + supply_site9_shop12 <= 0
rented_site9_shop13: - rent_site9 + supply_site9_shop13 <= 0
rented_site9_shop14: - rent_site9 + supply_site9_shop14 <= 0
rented_site9_shop15: - rent_site9 + supply_site9_shop15 <= 0
rented_site9_shop16: - rent_site9 + supply_site9_shop16 <= 0
rented_site9_shop17: - rent_site9 + supply_site9_shop17 <= 0
rented_site9_shop18: - rent_site9 + supply_site9_shop18 <= 0
rented_site9_shop19: - rent_site9 + supply_site9_shop19 <= 0
rented_site9_shop2: - rent_site9 + supply_site9_shop2 <= 0
rented_site9_shop20: - rent_site9 + supply_site9_shop20 <= 0
rented_site9_shop21: - rent_site9 + supply_site9_shop21 <= 0
rented_site9_shop22: - rent_site9 + supply_site9_shop22 <= 0
rented_site9_shop23: - rent_site9 + supply_site9_shop23 <= 0
rented_site9_shop24: - rent_site9 + supply_site9_shop24 <= 0
rented_site9_shop3: - rent_site9 + supply_site9_shop3 <= 0
rented_site9_shop4: - rent_site9 + supply_site9_shop4 <= 0
rented_site9_shop5: - rent_site9 + supply_site9_shop5 <= 0
rented_site9_shop6: - rent_site9 + supply_site9_shop6 <= 0
rented_site9_shop7: - rent_site9 + supply_site9_shop7 <= 0
rented_site9_shop8: - rent_site9 + supply_site9_shop8 <= 0
rented_site9_shop9: - rent_site9 + supply_site9_shop9 <= 0
room_site0: - 290 rent_site0 + 25 supply_site0_shop0 + 17 supply_site0_shop1
 + 15 supply_site0_shop10 + 28 supply_site0_shop11 + 57 supply_site0_shop12
 + 53 supply_site0_shop13 + 30 supply_site0_shop14 + 11 supply_site0_shop15
 + 30 supply_site0_shop16 + 28 supply_site0_shop17 + 30 supply_site0_shop18
 + 19 supply_site0_shop19 + 31 supply_site0_shop2 + 59 supply_site0_shop20
 + 51 supply_site0_shop21 + 36 supply_site0_shop22 + 49 supply_site0_shop23
 + 53 supply_site0_shop24 + 21 supply_site0_shop3 + 28 supply_site0_shop4
 + 39 supply_site0_shop5 + 11 supply_site0_shop6 + 12 supply_site0_shop7
 + 32 supply_site0_shop8 + 54 supply_site0_shop9 <= 0
room_site1: - 183 rent_site1 + 25 supply_site1_shop0 + 17 supply_site1_shop1
 + 15 supply_site1_shop10 + 28 supply_site1_shop11 + 57 supply_site1_shop12
 + 53 supply_site1_shop13 + 30 supply_site1_shop14 + 11 supply_site1_shop15
 + 30 supply_site1_shop16 + 28 supply_site1_shop17 + 30 supply_site1_shop18
 + 19 supply_site1_shop19 + 31 supply_site1_shop2 + 59 supply_site1_shop20
 + 51 supply_site1_shop21 + 36 supply_site1_shop22 + 49 supply_site1_shop23
 + 53 supply_site1_shop24 + 21 supply_site1_shop3 + 28 supply_site1_shop4
 + 39 supply_site1_shop5 + 11 supply_site1_shop6 + 12 supply_site1_shop7
 + 32 supply_site1_shop8 + 54 supply_site1_shop9 <= 0
room_site2: - 162 rent_site2 + 25 supply_site2_shop0 + 17 supply_site2_shop1
 + 15 supply_site2_shop10 + 28 supply_site2_shop11 + 57 supply_site2_shop12
 + 53 supply_site2_shop13 + 30 supply_site2_shop14 + 11 supply_site2_shop15
 + 30 supply_site2_shop16 + 28 supply_site2_shop17 + 30 supply_site2_shop18
 + 19 supply_site2_shop19 + 31 supply_site2_shop2 + 59 supply_site2_shop20
 + 51 supply_site2_shop21 + 36 supply_site2_shop22 + 49 supply_site2_shop23
 + 53 supply_site2_shop24 + 21 supply_site2_shop3 + 28 supply_site2_shop4
 + 39 supply_site2_shop5 + 11 supply_site2_shop6 + 12 supply_site2_shop7
 + 32 supply_site2_shop8 + 54 supply_site2_shop9 <= 0
room_site3: - 214 rent_site3 + 25 supply_site3_shop0 + 17 supply_site3_shop1
 + 15 supply_site3_shop10 + 28 supply_site3_shop11 + 57 supply_site3_shop12
 + 53 supply_site3_shop13 + 30 supply_site3_shop14 + 11 supply_site3_shop15
 + 30 supply_site3_shop16 + 28 supply_site3_shop17 + 30 supply_site3_shop18
 + 19 supply_site3_shop19 + 31 supply_site3_shop2 + 59 supply_site3_shop20
 + 51 supply_site3_shop21 + 36 supply_site3_shop22 + 49 supply_site3_shop23
 + 53 supply_site3_shop24 + 21 supply_site3_shop3 + 28 supply_site3_shop4
 + 39 supply_site3_shop5 + 11 supply_site3_shop6 + 12 supply_site3_shop7
 + 32 supply_site3_shop8 + 54 supply_site3_shop9 <= 0
room_site4: - 151 rent_site4 + 25 supply_site4_shop0 + 17 supply_site4_shop1
 + 15 supply_site4_shop10 + 28 supply_site4_shop11 + 57 supply_site4_shop12
 + 53 supply_site4_shop13 + 30 supply_site4_shop14 + 11 supply_site4_shop15
 + 30 supply_site4_shop16 + 28 supply_site4_shop17 + 30 supply_site4_shop18
 + 19 supply_site4_shop19 + 31 supply_site4_shop2 + 59 supply_site4_shop20
 + 51 supply_site4_shop21 + 36 supply_site4_shop22 + 49 supply_site4_shop23
 + 53 supply_site4_shop24 + 21 supply_site4_shop3 + 28 supply_site4_shop4
 + 39 supply_site4_shop5 + 11 supply_site4_shop6 + 12 supply_site4_shop7
 + 32 supply_site4_shop8 + 54 supply_site4_shop9 <= 0
room_site5: - 201 rent_site5 + 25 supply_site5_shop0 + 17 supply_site5_shop1
 + 15 supply_site5_shop10 + 28 supply_site5_shop11 + 57 supply_site5_shop12
 + 53 supply_site5_shop13 + 30 supply_site5_shop14 + 11 supply_site5_shop15
 + 30 supply_site5_shop16 + 28 supply_site5_shop17 + 30 supply_site5_shop18
 + 19 supply_site5_shop19 + 31 supply_site5_shop2 + 59 supply_site5_shop20
 + 51 supply_site5_shop21 + 36 supply_site5_shop22 + 49 supply_site5_shop23
 + 53 supply_site5_shop24 + 21 supply_site5_shop3 + 28 supply_site5_shop4
 + 39 supply_site5_shop5 + 11 supply_site5_shop6 + 12 supply_site5_shop7
 + 32 supply_site5_shop8 + 54 supply_site5_shop9 <= 0
room_site6: - 320 rent_site6 + 25 supply_site6_shop0 + 17 supply_site6_shop1
 + 15 supply_site6_shop10 + 28 supply_site6_shop11 + 57 supply_site6_shop12
 + 53 supply_site6_shop13 + 30 supply_site6_shop14 + 11 supply_site6_shop15
 + 30 supply_site6_shop16 + 28 supply_site6_shop17 + 30 supply_site6_shop18
 + 19 supply_site6_shop19 + 31 supply_site6_shop2 + 59 supply_site6_shop20
 + 51 supply_site6_shop21 + 36 supply_site6_shop22 + 49 supply_site6_shop23
 + 53 supply_site6_shop24 + 21 supply_site6_shop3 + 28 supply_site6_shop4
 + 39 supply_site6_shop5 + 11 supply_site6_shop6 + 12 supply_site6_shop7
 + 32 supply_site6_shop8 + 54 supply_site6_shop9 <= 0
room_site7: - 191 rent_site7 + 25 supply_site7_shop0 + 17 supply_site7_shop1
 + 15 supply_site7_shop10 + 28 supply_site7_shop11 + 57 supply_site7_shop12
 + 53 supply_site7_shop13 + 30 supply_site7_shop14 + 11 supply_site7_shop15
 + 30 supply_site7_shop16 + 28 supply_site7_shop17 + 30 supply_site7_shop18
 + 19 supply_site7_shop19 + 31 supply_site7_shop2 + 59 supply_site7_shop20
 + 51 supply_site7_shop21 + 36 supply_site7_shop22 + 49 supply_site7_shop23
 + 53 supply_site7_shop24 + 21 supply_site7_shop3 + 28 supply_site7_shop4
 + 39 supply_site7_shop5 + 11 supply_site7_shop6 + 12 supply_site7_shop7
 + 32 supply_site7_shop8 + 54 supply_site7_shop9 <= 0
room_site8: - 125 rent_site8 + 25 supply_site8_shop0 + 17 supply_site8_shop1
 + 15 supply_site8_shop10 + 28 supply_site8_shop11 + 57 supply_site8_shop12
 + 53 supply_site8_shop13 + 30 supply_site8_shop14 + 11 supply_site8_shop15
 + 30 supply_site8_shop16 + 28 supply_site8_shop17 + 30 supply_site8_shop18
 + 19 supply_site8_shop19 + 31 supply_site8_shop2 + 59 supply_site8_shop20
 + 51 supply_site8_shop21 + 36 supply_site8_shop22 + 49 supply_site8_shop23
 + 53 supply_site8_shop24 + 21 supply_site8_shop3 + 28 supply_site8_shop4
 + 39 supply_site8_shop5 + 11 supply_site8_shop6 + 12 supply_site8_shop7
 + 32 supply_site8_shop8 + 54 supply_site8_shop9 <= 0
room_site9: - 132 rent_site9 + 25 supply_site9_shop0 + 17 supply_site9_shop1
 + 15 supply_site9_shop10 + 28 supply_site9_shop11 + 57 supply_site9_shop12
 + 53 supply_site9_shop13 + 30 supply_site9_shop14 + 11 supply_site9_shop15
 + 30 supply_site9_shop16 + 28 supply_site9_shop17 + 30 supply_site9_shop18
 + 19 supply_site9_shop19 + 31 supply_site9_shop2 + 59 supply_site9_shop20
 + 51 supply_site9_shop21 + 36 supply_site9_shop22 + 49 supply_site9_shop23
 + 53 supply_site9_shop24 + 21 supply_site9_shop3 + 28 supply_site9_shop4
 + 39 supply_site9_shop5 + 11 supply_site9_shop6 + 12 supply_site9_shop7
 + 32 supply_site9_shop8 + 54 supply_site9_shop9 <= 0
served_shop0: supply_site0_shop0 + supply_site1_shop0 + supply_site2_shop0
 + supply_site3_shop0 + supply_site4_shop0 + supply_site5_shop0
 + supply_site6_shop0 + supply_site7_shop0 + supply_site8_shop0
 + supply_site9_shop0 = 1
served_shop1: supply_site0_shop1 + supply_site1_shop1 + supply_site2_shop1
 + supply_site3_shop1 + supply_site4_shop1 + supply_site5_shop1
 + supply_site6_shop1 + supply_site7_shop1 + supply_site8_shop1
 + supply_site9_shop1 = 1
served_shop10: supply_site0_shop10 + supply_site1_shop10 + supply_site2_shop10
 + supply_site3_shop10 + supply_site4_shop10 + supply_site5_shop10
 + supply_site6_shop10 + supply_site7_shop10 + supply_site8_shop10
 + supply_site9_shop10 = 1
served_shop11: supply_site0_shop11 + supply_site1_shop11 + supply_site2_shop11
 + supply_site3_shop11 + supply_site4_shop11 + supply_site5_shop11
 + supply_site6_shop11 + supply_site7_shop11 + supply_site8_shop11
 + supply_site9_shop11 = 1
served_shop12: supply_site0_shop12 + supply_site1_shop12 + supply_site2_shop12
 + supply_site3_shop12 + supply_site4_shop12 + supply_site5_shop12
 + supply_site6_shop12 + supply_site7_shop12 + supply_site8_shop12
 + supply_site9_shop12 = 1
served_shop13: supply_site0_shop13 + supply_site1_shop13 + supply_site2_shop13
 + supply_site3_shop13 + supply_site4_shop13 + supply_site5_shop13
 + supply_site6_shop13 + supply_site7_shop13 + supply_site8_shop13
 + supply_site9_shop13 = 1
served_shop14: supply_site0_shop14 + supply_site1_shop14 + supply_site2_shop14
 + supply_site3_shop14 + supply_site4_shop14 + supply_site5_shop14
 + supply_site6_shop14 + supply_site7_shop14 + supply_site8_shop14
 + supply_site9_shop14 = 1
served_shop15: supply_site0_shop15 + supply_site1_shop15 + supply_site2_shop15
 + supply_site3_shop15 + supply_site4_shop15 + supply_site5_shop15
 + supply_site6_shop15 + supply_site7_shop15 + supply_site8_shop15
 + supply_site9_shop15 = 1
served_shop16: supply_site0_shop16 + supply_site1_shop16 + supply_site2_shop16
 + supply_site3_shop16 + supply_site4_shop16 + supply_site5_shop16
 + supply_site6_shop16 + supply_site7_shop16 + supply_site8_shop16
 + supply_site9_shop16 = 1
served_shop17: supply_site0_shop17 + supply_site1_shop17 + supply_site2_shop17
 + supply_site3_shop17 + supply_site4_shop17 + supply_site5_shop17
 + supply_site6_shop17 + supply_site7_shop17 + supply_site8_shop17
 + supply_site9_shop17 = 1
served_shop18: supply_site0_shop18 + supply_site1_shop18 + supply_site2_shop18
 + supply_site3_shop18 + supply_site4_shop18 + supply_site5_shop18
 + supply_site6_shop18 + supply_site7_shop18 + supply_site8_shop18
 + supply_site9_shop18 = 1
served_shop19: supply_site0_shop19 + supply_site1_shop19 + supply_site2_shop19
 + supply_site3_shop19 + supply_site4_shop19 + supply_site5_shop19
 + supply_site6_shop19 + supply_site7_shop19 + supply_site8_shop19
 + supply_site9_shop19 = 1
served_shop2: supply_site0_shop2 + supply_site1_shop2 + supply_site2_shop2
 + supply_site3_shop2 + supply_site4_shop2 + supply_site5_shop2
 + supply_site6_shop2 + supply_site7_shop2 + supply_site8_shop2
 + supply_site9_shop2 = 1
served_shop20: supply_site0_shop20 + supply_site1_shop20 + supply_site2_shop20
 + supply_site3_shop20 + supply_site4_shop20 + supply_site5_shop20
 + supply_site6_shop20 + supply_site7_shop20 + supply_site8_shop20
 + supply_site9_shop20 = 1
served_shop21: supply_site0_shop21 + supply_site1_shop21 + supply_site2_shop21
 + supply_site3_shop21 + supply_site4_shop21 + supply_site5_shop21
 + supply_site6_shop21 + supply_site7_shop21 + supply_site8_shop21
 + supply_site9_shop21 = 1
served_shop22: supply_site0_shop22 + supply_site1_shop22 + supply_site2_shop22
 + supply_site3_shop22 + supply_site4_shop22 + supply_site5_shop22
 + supply_site6_shop22 + supply_site7_shop22 + supply_site8_shop22
 + supply_site9_shop22 = 1
served_shop23: supply_site0_shop23 + supply_site1_shop23 + supply_site2_shop23
 + supply_site3_shop23 + supply_site4_shop23 + supply_site5_shop23
 + supply_site6_shop23 + supply_site7_shop23 + supply_site8_shop23
 + supply_site9_shop23 = 1
served_shop24: supply_site0_shop24 + supply_site1_shop24 + supply_site2_shop24
 + supply_site3_shop24 + supply_site4_shop24 + supply_site5_shop24
 + supply_site6_shop24 + supply_site7_shop24 + supply_site8_shop24
 + supply_site9_shop24 = 1
served_shop3: supply_site0_shop3 + supply_site1_shop3 + supply_site2_shop3
 + supply_site3_shop3 + supply_site4_shop3 + supply_site5_shop3
 + supply_site6_shop3 + supply_site7_shop3 + supply_site8_shop3
 + supply_site9_shop3 = 1
served_shop4: supply_site0_shop4 + supply_site1_shop4 + supply_site2_shop4
 + supply_site3_shop4 + supply_site4_shop4 + supply_site5_shop4
 + supply_site6_shop4 + supply_site7_shop4 + supply_site8_shop4
 + supply_site9_shop4 = 1
served_shop5: supply_site0_shop5 + supply_site1_shop5 + supply_site2_shop5
 + supply_site3_shop5 + supply_site4_shop5 + supply_site5_shop5
 + supply_site6_shop5 + supply_site7_shop5 + supply_site8_shop5
 + supply_site9_shop5 = 1
served_shop6: supply_site0_shop6 + supply_site1_shop6 + supply_site2_shop6
 + supply_site3_shop6 + supply_site4_shop6 + supply_site5_shop6
 + supply_site6_shop6 + supply_site7_shop6 + supply_site8_shop6
 + supply_site9_shop6 = 1
served_shop7: supply_site0_shop7 + supply_site1_shop7 + supply_site2_shop7
 + supply_site3_shop7 + supply_site4_shop7 + supply_site5_shop7
 + supply_site6_shop7 + supply_site7_shop7 + supply_site8_shop7
 + supply_site9_shop7 = 1
served_shop8: supply_site0_shop8 + supply_site1_shop8 + supply_site2_shop8
 + supply_site3_shop8 + supply_site4_shop8 + supply_site5_shop8
 + supply_site6_shop8 + supply_site7_shop8 + supply_site8_shop8
 + supply_site9_shop8 = 1
served_shop9: supply_site0_shop9 + supply_site1_shop9 + supply_site2_shop9
 + supply_site3_shop9 + supply_site4_shop9 + supply_site5_shop9
 + supply_site6_shop9 + supply_site7_shop9 + supply_site8_shop9
 + supply_site9_shop9 = 1
Binaries
rent_site0
rent_site1
rent_site2
rent_site3
rent_site4
rent_site5
rent_site6
rent_site7
rent_site8
rent_site9
supply_site0_shop0
supply_site0_shop1
supply_site0_shop10
supply_site0_shop11
supply_site0_shop12
supply_site0_shop13
supply_site0_shop14
supply_site0_shop15
supply_site0_shop16
supply_site0_shop17
supply_site0_shop18
supply_site0_shop19
supply_site0_shop2
supply_site0_shop20
supply_site0_shop21
supply_site0_shop22
supply_site0_shop23
supply_site0_shop24
supply_site0_shop3
supply_site0_shop4
supply_site0_shop5
supply_site0_shop6
supply_site0_shop7
supply_site0_shop8
supply_site0_shop9
supply_site1_shop0
supply_site1_shop1
supply_site1_shop10
supply_site1_shop11
supply_site1_shop12
supply_site1_shop13
supply_site1_shop14
supply_site1_shop15
supply_site1_shop16
supply_site1_shop17
supply_site1_shop18
supply_site1_shop19
supply_site1_shop2
supply_site1_shop20
supply_site1_shop21
supply_site1_shop22
supply_site1_shop23
supply_site1_shop24
supply_site1_shop3
supply_site1_shop4
supply_site1_shop5
supply_site1_shop6
supply_site1_shop7
supply_site1_shop8
supply_site1_shop9
supply_site2_shop0
supply_site2_shop1
supply_site2_shop10
supply_site2_shop11
supply_site2_shop12
supply_site2_shop13
supply_site2_shop14
supply_site2_shop15
supply_site2_shop16
supply_site2_shop17
supply_site2_shop18
supply_site2_shop19
supply_site2_shop2
supply_site2_shop20
supply_site2_shop21
supply_site2_shop22
supply_site2_shop23
supply_site2_shop24
supply_site2_shop3
supply_site2_shop4
supply_site2_shop5
supply_site2_shop6
supply_site2_shop7
supply_site2_shop8
supply_site2_shop9
supply_site3_shop0
supply_site3_shop1
supply_site3_shop10
supply_site3_shop11
supply_site3_shop12
supply_site3_shop13
supply_site3_shop14
supply_site3_shop15
supply_site3_shop16
supply_site3_shop17
supply_site3_shop18
supply_site3_shop19
supply_site3_shop2
supply_site3_shop20
supply_site3_shop21
supply_site3_shop22
supply_site3_shop23
supply_site3_shop24
supply_site3_shop3
supply_site3_shop4
supply_site3_shop5
supply_site3_shop6
supply_site3_shop7
supply_site3_shop8
supply_site3_shop9
supply_site4_shop0
supply_site4_shop1
supply_site4_shop10
supply_site4_shop11
supply_site4_shop12
supply_site4_shop13
supply_site4_shop14
supply_site4_shop15
supply_site4_shop16
supply_site4_shop17
supply_site4_shop18
supply_site4_shop19
supply_site4_shop2
supply_site4_shop20
supply_site4_shop21
supply_site4_shop22
supply_site4_shop23
supply_site4_shop24
supply_site4_shop3
supply_site4_shop4
supply_site4_shop5
supply_site4_shop6
supply_site4_shop7
supply_site4_shop8
supply_site4_shop9
supply_site5_shop0
supply_site5_shop1
supply_site5_shop10
supply_site5_shop11
supply_site5_shop12
supply_site5_shop13
supply_site5_shop14
supply_site5_shop15
supply_site5_shop16
supply_site5_shop17
supply_site5_shop18
supply_site5_shop19
supply_site5_shop2
supply_site5_shop20
supply_site5_shop21
supply_site5_shop22
supply_site5_shop23
supply_site5_shop24
supply_site5_shop3
supply_site5_shop4
supply_site5_shop5
supply_site5_shop6
supply_site5_shop7
supply_site5_shop8
supply_site5_shop9
supply_site6_shop0
supply_site6_shop1
supply_site6_shop10
supply_site6_shop11
supply_site6_shop12
supply_site6_shop13
supply_site6_shop14
supply_site6_shop15
supply_site6_shop16
supply_site6_shop17
supply_site6_shop18
supply_site6_shop19
supply_site6_shop2
supply_site6_shop20
supply_site6_shop21
supply_site6_shop22
supply_site6_shop23
supply_site6_shop24
supply_site6_shop3
supply_site6_shop4
supply_site6_shop5
supply_site6_shop6
supply_site6_shop7
supply_site6_shop8
supply_site6_shop9
supply_site7_shop0
supply_site7_shop1
supply_site7_shop10
supply_site7_shop11
supply_site7_shop12
supply_site7_shop13
supply_site7_shop14
supply_site7_shop15
supply_site7_shop16
supply_site7_shop17
supply_site7_shop18
supply_site7_shop19
supply_site7_shop2
supply_site7_shop20
supply_site7_shop21
supply_site7_shop22
supply_site7_shop23
supply_site7_shop24
supply_site7_shop3
supply_site7_shop4
supply_site7_shop5
supply_site7_shop6
supply_site7_shop7
supply_site7_shop8
supply_site7_shop9
supply_site8_shop0
supply_site8_shop1
supply_site8_shop10
supply_site8_shop11
supply_site8_shop12
supply_site8_shop13
supply_site8_shop14
supply_site8_shop15
supply_site8_shop16
supply_site8_shop17
supply_site8_shop18
supply_site8_shop19
supply_site8_shop2
supply_site8_shop20
supply_site8_shop21
supply_site8_shop22
supply_site8_shop23
supply_site8_shop24
supply_site8_shop3
supply_site8_shop4
supply_site8_shop5
supply_site8_shop6
supply_site8_shop7
supply_site8_shop8
supply_site8_shop9
supply_site9_shop0
supply_site9_shop1
supply_site9_shop10
supply_site9_shop11
supply_site9_shop12
supply_site9_shop13
supply_site9_shop14
supply_site9_shop15
supply_site9_shop16
supply_site9_shop17
supply_site9_shop18
supply_site9_shop19
supply_site9_shop2
supply_site9_shop20
supply_site9_shop21
supply_site9_shop22
supply_site9_shop23
supply_site9_shop24
supply_site9_shop3
supply_site9_shop4
supply_site9_shop5
supply_site9_shop6
supply_site9_shop7
supply_site9_shop8
supply_site9_shop9
End
