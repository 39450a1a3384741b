\* warehouses *\
Minimize
OBJ: 2224 rent_site0 + 2356 rent_site1 + 1976 rent_site2 + 2496 rent_site3
 + 2600 rent_site4 + 2584 rent_site5 + 2116 rent_site6 + 1700 rent_site7
 + 2408 rent_site8 + 339 supply_site0_shop0 + 201 supply_site0_shop1
 + 848 supply_site0_shop10 + 618 supply_site0_shop11 + 103 supply_site0_shop12
 + 1052 supply_site0_shop13 + 561 supply_site0_shop14
 + 931 supply_site0_shop15 + 327 supply_site0_shop16 + 539 supply_site0_shop17
 + 429 supply_site0_shop18 + 523 supply_site0_shop19 + 1423 supply_site0_shop2
 + 694 supply_site0_shop20 + 280 supply_site0_shop21 + 557 supply_site0_shop22
 + 425 supply_site0_shop23 + 305 supply_site0_shop24 + 766 supply_site0_shop25
 + 879 supply_site0_shop26 + 434 supply_site0_shop3 + 607 supply_site0_shop4
 + 541 supply_site0_shop5 + 444 supply_site0_shop6 + 416 supply_site0_shop7
 + 343 supply_site0_shop8 + 438 supply_site0_shop9 + 73 supply_site1_shop0
 + 663 supply_site1_shop1 + 164 supply_site1_shop10 + 334 supply_site1_shop11
 + 193 supply_site1_shop12 + 543 supply_site1_shop13 + 136 supply_site1_shop14
 + 376 supply_site1_shop15 + 690 supply_site1_shop16 + 296 supply_site1_shop17
 + 358 supply_site1_shop18 + 919 supply_site1_shop19 + 321 supply_site1_shop2
 + 107 supply_site1_shop20 + 859 supply_site1_shop21 + 275 supply_site1_shop22
 + 477 supply_site1_shop23 + 350 supply_site1_shop24 + 405 supply_site1_shop25
 + 422 supply_site1_shop26 + 821 supply_site1_shop3 + 1036 supply_site1_shop4
 + 512 supply_site1_shop5 + 557 supply_site1_shop6 + 860 supply_site1_shop7
 + 299 supply_site1_shop8 + 128 supply_site1_shop9 + 177 supply_site2_shop0
 + 412 supply_site2_shop1 + 289 supply_site2_shop10 + 409 supply_site2_shop11
 + 115 supply_site2_shop12 + 505 supply_site2_shop13 + 291 supply_site2_shop14
 + 483 supply_site2_shop15 + 288 supply_site2_shop16 + 338 supply_site2_shop17
 + 98 supply_site2_shop18 + 606 supply_site2_shop19 + 736 supply_site2_shop2
 + 291 supply_site2_shop20 + 454 supply_site2_shop21 + 246 supply_site2_shop22
 + 141 supply_site2_shop23 + 178 supply_site2_shop24 + 71 supply_site2_shop25
 + 378 supply_site2_shop26 + 411 supply_site2_shop3 + 692 supply_site2_shop4
 + 92 supply_site2_shop5 + 315 supply_site2_shop6 + 423 supply_site2_shop7
 + 211 supply_site2_shop8 + 210 supply_site2_shop9 + 203 supply_site3_shop0
 + 563 supply_site3_shop1 + 507 supply_site3_shop10 + 248 supply_site3_shop11
 + 183 supply_site3_shop12 + 154 supply_site3_shop13 + 248 supply_site3_shop14
 + 258 supply_site3_shop15 + 504 supply_site3_shop16 + 169 supply_site3_shop17
 + 208 supply_site3_shop18 + 903 supply_site3_shop19 + 653 supply_site3_shop2
 + 278 supply_site3_shop20 + 696 supply_site3_shop21 + 88 supply_site3_shop22
 + 424 supply_site3_shop23 + 116 supply_site3_shop24 + 459 supply_site3_shop25
 + 717 supply_site3_shop26 + 733 supply_site3_shop3 + 1027 supply_site3_shop4
 + 408 supply_site3_shop5 + 588 supply_site3_shop6 + 742 supply_site3_shop7
 + 376 supply_site3_shop8 + 145 supply_site3_shop9 + 291 supply_site4_shop0
 + 303 supply_site4_shop1 + 704 supply_site4_shop10 + 760 supply_site4_shop11
 + 61 supply_site4_shop12 + 1372 supply_site4_shop13 + 582 supply_site4_shop14
 + 1124 supply_site4_shop15 + 577 supply_site4_shop16
 + 690 supply_site4_shop17 + 584 supply_site4_shop18 + 195 supply_site4_shop19
 + 1448 supply_site4_shop2 + 719 supply_site4_shop20 + 491 supply_site4_shop21
 + 716 supply_site4_shop22 + 459 supply_site4_shop23 + 526 supply_site4_shop24
 + 767 supply_site4_shop25 + 534 supply_site4_shop26 + 426 supply_site4_shop3
 + 203 supply_site4_shop4 + 655 supply_site4_shop5 + 204 supply_site4_shop6
 + 480 supply_site4_shop7 + 118 supply_site4_shop8 + 494 supply_site4_shop9
 + 99 supply_site5_shop0 + 708 supply_site5_shop1 + 320 supply_site5_shop10
 + 234 supply_site5_shop11 + 215 supply_site5_shop12 + 386 supply_site5_shop13
 + 67 supply_site5_shop14 + 209 supply_site5_shop15 + 732 supply_site5_shop16
 + 201 supply_site5_shop17 + 364 supply_site5_shop18
 + 1022 supply_site5_shop19 + 180 supply_site5_shop2 + 39 supply_site5_shop20
 + 921 supply_site5_shop21 + 200 supply_site5_shop22 + 539 supply_site5_shop23
 + 324 supply_site5_shop24 + 493 supply_site5_shop25 + 592 supply_site5_shop26
 + 910 supply_site5_shop3 + 1155 supply_site5_shop4 + 564 supply_site5_shop5
 + 648 supply_site5_shop6 + 944 supply_site5_shop7 + 367 supply_site5_shop8
 + 49 supply_site5_shop9 + 51 supply_site6_shop0 + 713 supply_site6_shop1
 + 216 supply_site6_shop10 + 444 supply_site6_shop11 + 203 supply_site6_shop12
 + 840 supply_site6_shop13 + 218 supply_site6_shop14 + 595 supply_site6_shop15
 + 813 supply_site6_shop16 + 414 supply_site6_shop17 + 492 supply_site6_shop18
 + 939 supply_site6_shop19 + 509 supply_site6_shop2 + 266 supply_site6_shop20
 + 956 supply_site6_shop21 + 434 supply_site6_shop22 + 567 supply_site6_shop23
 + 467 supply_site6_shop24 + 554 supply_site6_shop25 + 369 supply_site6_shop26
 + 902 supply_site6_shop3 + 1054 supply_site6_shop4 + 652 supply_site6_shop5
 + 578 supply_site6_shop6 + 954 supply_site6_shop7 + 284 supply_site6_shop8
 + 226 supply_site6_shop9 + 233 supply_site7_shop0 + 380 supply_site7_shop1
 + 514 supply_site7_shop10 + 400 supply_site7_shop11 + 125 supply_site7_shop12
 + 489 supply_site7_shop13 + 350 supply_site7_shop14 + 510 supply_site7_shop15
 + 226 supply_site7_shop16 + 320 supply_site7_shop17 + 112 supply_site7_shop18
 + 656 supply_site7_shop19 + 897 supply_site7_shop2 + 391 supply_site7_shop20
 + 408 supply_site7_shop21 + 249 supply_site7_shop22 + 235 supply_site7_shop23
 + 60 supply_site7_shop24 + 361 supply_site7_shop25 + 626 supply_site7_shop26
 + 446 supply_site7_shop3 + 752 supply_site7_shop4 + 212 supply_site7_shop5
 + 409 supply_site7_shop6 + 438 supply_site7_shop7 + 295 supply_site7_shop8
 + 244 supply_site7_shop9 + 327 supply_site8_shop0 + 294 supply_site8_shop1
 + 824 supply_site8_shop10 + 551 supply_site8_shop11 + 127 supply_site8_shop12
 + 915 supply_site8_shop13 + 521 supply_site8_shop14 + 830 supply_site8_shop15
 + 337 supply_site8_shop16 + 473 supply_site8_shop17 + 383 supply_site8_shop18
 + 639 supply_site8_shop19 + 1326 supply_site8_shop2 + 643 supply_site8_shop20
 + 373 supply_site8_shop21 + 487 supply_site8_shop22 + 430 supply_site8_shop23
 + 244 supply_site8_shop24 + 733 supply_site8_shop25 + 896 supply_site8_shop26
 + 513 supply_site8_shop3 + 736 supply_site8_shop4 + 515 supply_site8_shop5
 + 500 supply_site8_shop6 + 496 supply_site8_shop7 + 371 supply_site8_shop8
 + 397 supply_site8_shop9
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
rented_site0_shop25: - rent_site0 + supply_site0_shop25 <= 0
rented_site0_shop26: - rent_site0 + supply_site0_shop26 <= 0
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
rented_site1_shop25: - rent_site1 + supply_site1_shop25 <= 0
rented_site1_shop26: - rent_site1 + supply_site1_shop26 <= 0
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
rented_site2_shop25: - rent_site2 + supply_site2_shop25 <= 0
rented_site2_shop26: - rent_site2 + supply_site2_shop26 <= 0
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
rented_site3_shop25: - rent_site3 + supply_site3_shop25 <= 0
rented_site3_shop26: - rent_site3 + supply_site3_shop26 <= 0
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
rented_site4_shop25: - rent_site4 + supply_site4_shop25 <= 0
rented_site4_shop26: - rent_site4 + supply_site4_shop26 <= 0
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
rented_site5_shop25: - rent_site5 + supply_site5_shop25 <= 0
rented_site5_shop26: - rent_site5 + supply_site5_shop26 <= 0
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
rented_site6_shop25: - rent_site6 + supply_site6_shop25 <= 0
rented_site6_shop26: - rent_site6 + supply_site6_shop26 <= 0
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
rented_site7_shop25: - rent_site7 + supply_site7_shop25 <= 0
rented_site7_shop26: - rent_site7 + supply_site7_shop26 <= 0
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
rented_site8_shop25: - rent_site8 + supply_site8_shop25 <= 0
rented_site8_shop26: - rent_site8 + supply_site8_shop26 <= 0
rented_site8_shop3: - rent_site8 + supply_site8_shop3 <= 0
rented_site8_shop4: - rent_site8 + supply_site8_shop4 <= 0
rented_site8_shop5: - rent_site8 + supply_site8_shop5 <= 0
rented_site8_shop6: - rent_site8 + supply_site8_shop6 <= 0
rented_site8_shop7: - rent_site8 + supply_site8_shop7 <= 0
rented_site8_shop8: - rent_site8 + supply_site8_shop8 <= 0
rented_site8_shop9: - rent_site8 + supply_site8_shop9 <= 0
room_site0: - 331 rent_site0 + 12 supply_site0_shop0 + 29 supply_site0_shop1
 + 42 supply_site0_shop10 + 24 supply_site0_shop11 + 10 supply_site0_shop12
 + 59 supply_site0_shop13 + 22 supply_site0_shop14 + 44 supply_site0_shop15
 + 45 supply_site0_shop16 + 24 supply_site0_shop17 + 35 supply_site0_shop18
 + 42 supply_site0_shop19 + 55 supply_site0_shop2 + 32 supply_site0_shop20
 + 46 supply_site0_shop21 + 32 supply_site0_shop22 + 39 supply_site0_shop23
 + 27 supply_site0_shop24 + 52 supply_site0_shop25 + 45 supply_site0_shop26
 + 49 supply_site0_shop3 + 47 supply_site0_shop4 + 47 supply_site0_shop5
 + 35 supply_site0_shop6 + 51 supply_site0_shop7 + 20 supply_site0_shop8
 + 20 supply_site0_shop9 <= 0
room_site1: - 364 rent_site1 + 12 supply_site1_shop0 + 29 supply_site1_shop1
 + 42 supply_site1_shop10 + 24 supply_site1_shop11 + 10 supply_site1_shop12
 + 59 supply_site1_shop13 + 22 supply_site1_shop14 + 44 supply_site1_shop15
 + 45 supply_site1_shop16 + 24 supply_site1_shop17 + 35 supply_site1_shop18
 + 42 supply_site1_shop19 + 55 supply_site1_shop2 + 32 supply_site1_shop20
 + 46 supply_site1_shop21 + 32 supply_site1_shop22 + 39 supply_site1_shop23
 + 27 supply_site1_shop24 + 52 supply_site1_shop25 + 45 supply_site1_shop26
 + 49 supply_site1_shop3 + 47 supply_site1_shop4 + 47 supply_site1_shop5
 + 35 supply_site1_shop6 + 51 supply_site1_shop7 + 20 supply_site1_shop8
 + 20 supply_site1_shop9 <= 0
room_site2: - 269 rent_site2 + 12 supply_site2_shop0 + 29 supply_site2_shop1
 + 42 supply_site2_shop10 + 24 supply_site2_shop11 + 10 supply_site2_shop12
 + 59 supply_site2_shop13 + 22 supply_site2_shop14 + 44 supply_site2_shop15
 + 45 supply_site2_shop16 + 24 supply_site2_shop17 + 35 supply_site2_shop18
 + 42 supply_site2_shop19 + 55 supply_site2_shop2 + 32 supply_site2_shop20
 + 46 supply_site2_shop21 + 32 supply_site2_shop22 + 39 supply_site2_shop23
 + 27 supply_site2_shop24 + 52 supply_site2_shop25 + 45 supply_site2_shop26
 + 49 supply_site2_shop3 + 47 supply_site2_shop4 + 47 supply_site2_shop5
 + 35 supply_site2_shop6 + 51 supply_site2_shop7 + 20 supply_site2_shop8
 + 20 supply_site2_shop9 <= 0
room_site3: - 399 rent_site3 + 12 supply_site3_shop0 + 29 supply_site3_shop1
 + 42 supply_site3_shop10 + 24 supply_site3_shop11 + 10 supply_site3_shop12
 + 59 supply_site3_shop13 + 22 supply_site3_shop14 + 44 supply_site3_shop15
 + 45 supply_site3_shop16 + 24 supply_site3_shop17 + 35 supply_site3_shop18
 + 42 supply_site3_shop19 + 55 supply_site3_shop2 + 32 supply_site3_shop20
 + 46 supply_site3_shop21 + 32 supply_site3_shop22 + 39 supply_site3_shop23
 + 27 supply_site3_shop24 + 52 supply_site3_shop25 + 45 supply_site3_shop26
 + 49 supply_site3_shop3 + 47 supply_site3_shop4 + 47 supply_site3_shop5
 + 35 supply_site3_shop6 + 51 supply_site3_shop7 + 20 supply_site3_shop8
 + 20 supply_site3_shop9 <= 0
room_site4: - 425 rent_site4 + 12 supply_site4_shop0 + 29 supply_site4_shop1
 + 42 supply_site4_shop10 + 24 supply_site4_shop11 + 10 supply_site4_shop12
 + 59 supply_site4_shop13 + 22 supply_site4_shop14 + 44 supply_site4_shop15
 + 45 supply_site4_shop16 + 24 supply_site4_shop17 + 35 supply_site4_shop18
 + 42 supply_site4_shop19 + 55 supply_site4_shop2 + 32 supply_site4_shop20
 + 46 supply_site4_shop21 + 32 supply_site4_shop22 + 39 supply_site4_shop23
 + 27 supply_site4_shop24 + 52 supply_site4_shop25 + 45 supply_site4_shop26
 + 49 supply_site4_shop3 + 47 supply_site4_shop4 + 47 supply_site4_shop5
 + 35 supply_site4_shop6 + 51 supply_site4_shop7 + 20 supply_site4_shop8
 + 20 supply_site4_shop9 <= 0
room_site5: - 421 rent_site5 + 12 supply_site5_shop0 + 29 supply_site5_shop1
 + 42 supply_site5_shop10 + 24 supply_site5_shop11 + 10 supply_site5_shop12
 + 59 supply_site5_shop13 + 22 supply_site5_shop14 + 44 supply_site5_shop15
 + 45 supply_site5_shop16 + 24 supply_site5_shop17 + 35 supply_site5_shop18
 + 42 supply_site5_shop19 + 55 supply_site5_shop2 + 32 supply_site5_shop20
 + 46 supply_site5_shop21 + 32 supply_site5_shop22 + 39 supply_site5_shop23
 + 27 supply_site5_shop24 + 52 supply_site5_shop25 + 45 supply_site5_shop26
 + 49 supply_site5_shop3 + 47 supply_site5_shop4 + 47 supply_site5_shop5
 + 35 supply_site5_shop6 + 51 supply_site5_shop7 + 20 supply_site5_shop8
 + 20 supply_site5_shop9 <= 0
room_site6: - 304 rent_site6 + 12 supply_site6_shop0 + 29 supply_site6_shop1
 + 42 supply_site6_shop10 + 24 supply_site6_shop11 + 10 supply_site6_shop12
 + 59 supply_site6_shop13 + 22 supply_site6_shop14 + 44 supply_site6_shop15
 + 45 supply_site6_shop16 + 24 supply_site6_shop17 + 35 supply_site6_shop18
 + 42 supply_site6_shop19 + 55 supply_site6_shop2 + 32 supply_site6_shop20
 + 46 supply_site6_shop21 + 32 supply_site6_shop22 + 39 supply_site6_shop23
 + 27 supply_site6_shop24 + 52 supply_site6_shop25 + 45 supply_site6_shop26
 + 49 supply_site6_shop3 + 47 supply_site6_shop4 + 47 supply_site6_shop5
 + 35 supply_site6_shop6 + 51 supply_site6_shop7 + 20 supply_site6_shop8
 + 20 supply_site6_shop9 <= 0
room_site7: - 200 rent_site7 + 12 supply_site7_shop0 + 29 supply_site7_shop1
 + 42 supply_site7_shop10 + 24 supply_site7_shop11 + 10 supply_site7_shop12
 + 59 supply_site7_shop13 + 22 supply_site7_shop14 + 44 supply_site7_shop15
 + 45 supply_site7_shop16 + 24 supply_site7_shop17 + 35 supply_site7_shop18
 + 42 supply_site7_shop19 + 55 supply_site7_shop2 + 32 supply_site7_shop20
 + 46 supply_site7_shop21 + 32 supply_site7_shop22 + 39 supply_site7_shop23
 + 27 supply_site7_shop24 + 52 supply_site7_shop25 + 45 supply_site7_shop26
 + 49 supply_site7_shop3 + 47 supply_site7_shop4 + 47 supply_site7_shop5
 + 35 supply_site7_shop6 + 51 supply_site7_shop7 + 20 supply_site7_shop8
 + 20 supply_site7_shop9 <= 0
room_site8: - 377 rent_site8 + 12 supply_site8_shop0 + 29 supply_site8_shop1
 + 42 supply_site8_shop10 + 24 supply_site8_shop11 + 10 supply_site8_shop12
 + 59 supply_site8_shop13 + 22 supply_site8_shop14 + 44 supply_site8_shop15
 + 45 supply_site8_shop16 + 24 supply_site8_shop17 + 35 supply_site8_shop18
 + 42 supply_site8_shop19 + 55 supply_site8_shop2 + 32 supply_site8_shop20
 + 46 supply_site8_shop21 + 32 supply_site8_shop22 + 39 supply_site8_shop23
 + 27 supply_site8_shop24 + 52 supply_site8_shop25 + 45 supply_site8_shop26
 + 49 supply_site8_shop3 + 47 supply_site8_shop4 + 47 supply_site8_shop5
 + 35 supply_site8_shop6 + 51 supply_site8_shop7 + 20 supply_site8_shop8
 + 20 supply_site8_shop9 <= 0
served_shop0: supply_site0_shop0 + supply_site1_shop0 + supply_site2_shop0
 + supply_site3_shop0 + supply_site4_shop0 + supply_site5_shop0
 + supply_site6_shop0 + supply_site7_shop0 + supply_site8_shop0 = 1
served_shop1: supply_site0_shop1 + supply_site1_shop1 + supply_site2_shop1
 + supply_site3_shop1 + supply_site4_shop1 + supply_site5_shop1
 + supply_site6_shop1 + supply_site7_shop1 + supply_site8_shop1 = 1
served_shop10: supply_site0_shop10 + supply_site1_shop10 + supply_site2_shop10
 + supply_site3_shop10 + supply_site4_shop10 + supply_site5_shop10
 + supply_site6_shop10 + supply_site7_shop10 + supply_site8_shop10 = 1
served_shop11: supply_site0_shop11 + supply_site1_shop11 + supply_site2_shop11
 + supply_site3_shop11 + supply_site4_shop11 + supply_site5_shop11
 + supply_site6_shop11 + supply_site7_shop11 + supply_site8_shop11 = 1
served_shop12: supply_site0_shop12 + supply_site1_shop12 + supply_site2_shop12
 + supply_site3_shop12 + supply_site4_shop12 + supply_site5_shop12
 + supply_site6_shop12 + supply_site7_shop12 + supply_site8_shop12 = 1
served_shop13: supply_site0_shop13 + supply_site1_shop13 + supply_site2_shop13
 + supply_site3_shop13 + supply_site4_shop13 + supply_site5_shop13
 + supply_site6_shop13 + supply_site7_shop13 + supply_site8_shop13 = 1
served_shop14: supply_site0_shop14 + supply_site1_shop14 + supply_site2_shop14
 + supply_site3_shop14 + supply_site4_shop14 + supply_site5_shop14
 + supply_site6_shop14 + supply_site7_shop14 + supply_site8_shop14 = 1
served_shop15: supply_site0_shop15 + supply_site1_shop15 + supply_site2_shop15
 + supply_site3_shop15 + supply_site4_shop15 + supply_site5_shop15
 + supply_site6_shop15 + supply_site7_shop15 + supply_site8_shop15 = 1
served_shop16: supply_site0_shop16 + supply_site1_shop16 + supply_site2_shop16
 + supply_site3_shop16 + supply_site4_shop16 + supply_site5_shop16
 + supply_site6_shop16 + supply_site7_shop16 + supply_site8_shop16 = 1
served_shop17: supply_site0_shop17 + supply_site1_shop17 + supply_site2_shop17
 + supply_site3_shop17 + supply_site4_shop17 + supply_site5_shop17
 + supply_site6_shop17 + supply_site7_shop17 + supply_site8_shop17 = 1
served_shop18: supply_site0_shop18 + supply_site1_shop18 + supply_site2_shop18
 + supply_site3_shop18 + supply_site4_shop18 + supply_site5_shop18
 + supply_site6_shop18 + supply_site7_shop18 + supply_site8_shop18 = 1
served_shop19: supply_site0_shop19 + supply_site1_shop19 + supply_site2_shop19
 + supply_site3_shop19 + supply_site4_shop19 + supply_site5_shop19
 + supply_site6_shop19 + supply_site7_shop19 + supply_site8_shop19 = 1
served_shop2: supply_site0_shop2 + supply_site1_shop2 + supply_site2_shop2
 + supply_site3_shop2 + supply_site4_shop2 + supply_site5_shop2
 + supply_site6_shop2 + supply_site7_shop2 + supply_site8_shop2 = 1
served_shop20: supply_site0_shop20 + supply_site1_shop20 + supply_site2_shop20
 + supply_site3_shop20 + supply_site4_shop20 + supply_site5_shop20
 + supply_site6_shop20 + supply_site7_shop20 + supply_site8_shop20 = 1
served_shop21: supply_site0_shop21 + supply_site1_shop21 + supply_site2_shop21
 + supply_site3_shop21 + supply_site4_shop21 + supply_site5_shop21
 + supply_site6_shop21 + supply_site7_shop21 + supply_site8_shop21 = 1
served_shop22: supply_site0_shop22 + supply_site1_shop22 + supply_site2_shop22
 + supply_site3_shop22 + supply_site4_shop22 + supply_site5_shop22
 + supply_site6_shop22 + supply_site7_shop22 + supply_site8_shop22 = 1
served_shop23: supply_site0_shop23 + supply_site1_shop23 + supply_site2_shop23
 + supply_site3_shop23 + supply_site4_shop23 + supply_site5_shop23
 + supply_site6_shop23 + supply_site7_shop23 + supply_site8_shop23 = 1
served_shop24: supply_site0_shop24 + supply_site1_shop24 + supply_site2_shop24
 + supply_site3_shop24 + supply_site4_shop24 + supply_site5_shop24
 + supply_site6_shop24 + supply_site7_shop24 + supply_site8_shop24 = 1
served_shop25: supply_site0_shop25 + supply_site1_shop25 + supply_site2_shop25
 + supply_site3_shop25 + supply_site4_shop25 + supply_site5_shop25
 + supply_site6_shop25 + supply_site7_shop25 + supply_site8_shop25 = 1
served_shop26: supply_site0_shop26 + supply_site1_shop26 + supply_site2_shop26
 + supply_site3_shop26 + supply_site4_shop26 + supply_site5_shop26
 + supply_site6_shop26 + supply_site7_shop26 + supply_site8_shop26 = 1
served_shop3: supply_site0_shop3 + supply_site1_shop3 + supply_site2_shop3
 + supply_site3_shop3 + supply_site4_shop3 + supply_site5_shop3
 + supply_site6_shop3 + supply_site7_shop3 + supply_site8_shop3 = 1
served_shop4: supply_site0_shop4 + supply_site1_shop4 + supply_site2_shop4
 + supply_site3_shop4 + supply_site4_shop4 + supply_site5_shop4
 + supply_site6_shop4 + supply_site7_shop4 + supply_site8_shop4 = 1
served_shop5: supply_site0_shop5 + supply_site1_shop5 + supply_site2_shop5
 + supply_site3_shop5 + supply_site4_shop5 + supply_site5_shop5
 + supply_site6_shop5 + supply_site7_shop5 + supply_site8_shop5 = 1
served_shop6: supply_site0_shop6 + supply_site1_shop6 + supply_site2_shop6
 + supply_site3_shop6 + supply_site4_shop6 + supply_site5_shop6
 + supply_site6_shop6 + supply_site7_shop6 + supply_site8_shop6 = 1
served_shop7: supply_site0_shop7 + supply_site1_shop7 + supply_site2_shop7
 + supply_site3_shop7 + supply_site4_shop7 + supply_site5_shop7
 + supply_site6_shop7 + supply_site7_shop7 + supply_site8_shop7 = 1
served_shop8: supply_site0_shop8 + supply_site1_shop8 + supply_site2_shop8
 + supply_site3_shop8 + supply_site4_shop8 + supply_site5_shop8
 + supply_site6_shop8 + supply_site7_shop8 + supply_site8_shop8 = 1
served_shop9: supply_site0_shop9 + supply_site1_shop9 + supply_site2_shop9
 + supply_site3_shop9 + supply_site4_shop9 + supply_site5_shop9
 + supply_site6_shop9 + supply_site7_shop9 + supply_site8_shop9 = 1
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
supply_site0_shop25
supply_site0_shop26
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
supply_site1_shop25
supply_site1_shop26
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
supply_site2_shop25
supply_site2_shop26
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
supply_site3_shop25
supply_site3_shop26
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
supply_site4_shop25
supply_site4_shop26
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
supply_site5_shop25
supply_site5_shop26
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
supply_site6_shop25
supply_site6_shop26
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
supply_site7_shop25
supply_site7_shop26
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
supply_site8_shop25
supply_site8_shop26
supply_site8_shop3
supply_site8_shop4
supply_site8_shop5
supply_site8_shop6
supply_site8_shop7
supply_site8_shop8
supply_site8_shop9
End
